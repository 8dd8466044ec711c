// What sets the snapshots of Ark, OpenHarmony's engine, apart from V8's.
#pragma once

#include <cstddef>
#include <string_view>

#include "heapsnap/graph.hpp"

namespace heapsnap::ark {

inline constexpr std::string_view kRoot = "SyntheticRoot";
inline constexpr std::string_view kSlicedStringType = "slicedstring";

inline bool wrote(const Graph& graph) {
  return graph.native_sizes.size() != 0 || graph.name(graph.root) == kRoot;
}

/// `JSArray` for `JSArray[3]`.
inline std::string_view without_length(std::string_view name) {
  if (name.size() < 4 || !name.ends_with(']')) return name;
  const std::size_t open = name.find_last_not_of("0123456789", name.size() - 2);
  const bool has_length = open != 0 && open < name.size() - 2 && name[open] == '[';
  return has_length ? name.substr(0, open) : name;
}

}  // namespace heapsnap::ark
