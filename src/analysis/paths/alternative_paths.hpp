#pragma once

#include <cstddef>
#include <vector>

#include "analysis/heap/heap.hpp"

namespace heapsnap {

/// Up to `limit` paths to a node that `tree` reaches, cheapest first, starting with the tree's own.
/// Each of the others joins an earlier one by a reference that none of them uses, and reads
/// differently once indexes and backing stores are folded.
std::vector<std::vector<EdgeIndex>> find_alternative_paths(const Heap& heap, Task& task,
                                                           const PathTree& tree,
                                                           const PathTree::IsBlocked& is_blocked,
                                                           NodeIndex target, std::size_t limit);

}  // namespace heapsnap
