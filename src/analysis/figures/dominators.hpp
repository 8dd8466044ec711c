#pragma once

#include "analysis/figures/weak_map_pairs.hpp"
#include "base/task.hpp"
#include "heapsnap/graph.hpp"

namespace heapsnap {

/// Each node's immediate dominator over the essential edges, in O(edges log nodes) time at worst.
/// The root is its own, and that of every node that it does not reach.
NodeColumn<NodeIndex> compute_dominators(const Graph& graph, const WeakMapPairs& pairs, Task& task);

}  // namespace heapsnap
