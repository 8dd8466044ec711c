#pragma once

#include <optional>
#include <string_view>

#include "sources/maps/script_map.hpp"

namespace heapsnap {

/// It views the map, or the minified name.
struct OriginalFunction {
  std::string_view name;  ///< the minified one, if no other was found
  std::string_view source;
  TextPosition position;
};

/// What the author called a minified class or function, and where it is. V8 gives the place of a
/// function's parameters, or of a class's constructor, so the name is somewhere before it. Nothing
/// if the map does not cover that place.
std::optional<OriginalFunction> find_original_function(const ScriptMap& map,
                                                       std::string_view minified,
                                                       TextPosition position);

}  // namespace heapsnap
