// A garbage collection, on paper.
#pragma once

#include <span>
#include <vector>

#include "analysis/heap/heap.hpp"
#include "heapsnap/what_if.hpp"

namespace heapsnap {

/// For each release in turn, the live nodes that die with it, in file order. This takes one pass
/// over the heap, however many releases there are.
std::vector<std::vector<NodeIndex>> find_freed_nodes(const Heap& heap, Task& task,
                                                     std::span<const Release> releases);

/// Adds up some nodes by class.
Freed sum_freed(const Heap& heap, Task& task, std::span<const std::vector<NodeIndex>> lists);

}  // namespace heapsnap
