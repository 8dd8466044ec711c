#pragma once

#include <cstddef>
#include <span>

#include "analysis/heap/heap.hpp"
#include "heapsnap/paths.hpp"

namespace heapsnap {

/// Groups nodes whose paths in `tree` differ only in indexes, dictionary keys and the length of a
/// chain, and describes the `limit` largest groups, each by the path to its farthest node.
Paths merge_paths(const Heap& heap, Task& task, const PathTree& tree,
                  std::span<const NodeIndex> nodes, std::size_t limit, std::size_t most_steps);

}  // namespace heapsnap
