#pragma once

#include "analysis/figures/weak_map_pairs.hpp"
#include "base/task.hpp"
#include "heapsnap/graph.hpp"
#include "heapsnap/summary.hpp"

namespace heapsnap {

/// DevTools' distances: breadth first from the user roots, and then from the root for the rest.
NodeColumn<Distance> compute_distances(const Graph& graph, const WeakMapPairs& pairs, Task& task);

}  // namespace heapsnap
