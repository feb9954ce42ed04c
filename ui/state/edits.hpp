#pragma once

#include "ui/state/document.hpp"

namespace breakeven::ui {

/// Gives a request the sources, the what-if changes and the effort of another.
void copySources(Request& to, const Request& from);

/// Drops what an edit has left without meaning. Throws InputError unless `edited` can follow `before`, which
/// the document shows.
void settleEdit(Catalogue catalogue, const Document& document, const Request& before, Request& edited);

}  // namespace breakeven::ui
