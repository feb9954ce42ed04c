#pragma once

// From a text or a workbook to one table, wherever its timings stand.

#include "core/import/grid.hpp"

namespace breakeven::import {

/// Reads a table, several tables, the tables of a README, or a log. The text must outlive the grid. Throws
/// InputError.
Grid tableIn(std::string_view text);

/// The sheets of an .xlsx file as tables with tabs, each below its name. Throws InputError.
std::string textOfWorkbook(std::string_view bytes);

}  // namespace breakeven::import
