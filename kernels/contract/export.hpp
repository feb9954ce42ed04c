#pragma once

/// Exports a value from a module under a plain name.
#define BREAKEVEN_EXPORT(Type, name, value) \
  extern "C" __attribute__((visibility("default"))) const Type name = value
