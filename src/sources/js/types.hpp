#pragma once

#include <string>
#include <string_view>

namespace heapsnap::js {

/// TypeScript with spaces for the types that would hide its functions, variables and calls:
/// annotations, type arguments and `!`. Every other byte keeps its place.
std::string without_types(std::string_view text);

}  // namespace heapsnap::js
