#pragma once

#include "base/task.hpp"
#include "heapsnap/graph.hpp"

namespace heapsnap {

/// The file's sizes, with each backing store that has one owner charged to that owner.
/// As in DevTools, nothing moves in a snapshot without user roots.
SizeColumn compute_shallow_sizes(const Graph& graph, Task& task);

}  // namespace heapsnap
