#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/task.hpp"
#include "heapsnap/graph.hpp"

namespace heapsnap {

/// A big string that only slices of it keep alive.
struct PinnedString {
  NodeIndex parent;
  std::vector<NodeIndex> slices;
  std::optional<std::uint64_t> used_length;  ///< of all the slices, where the file has that
};

std::vector<PinnedString> find_pinned_strings(const Graph& graph, Task& task);

}  // namespace heapsnap
