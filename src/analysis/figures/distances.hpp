#pragma once

#include <functional>
#include <span>

#include "analysis/figures/weak_map_pairs.hpp"
#include "base/task.hpp"
#include "heapsnap/graph.hpp"
#include "heapsnap/summary.hpp"

namespace heapsnap {

/// Takes some nodes that are all at one distance.
using DistanceVisitor = std::function<void(std::span<const NodeIndex>, Distance)>;

/// DevTools' distances: breadth first from the user roots, and then from the root for the rest.
/// Every node is visited once.
void search_distances(const Graph& graph, const WeakMapPairs& pairs, Task& task,
                      const DistanceVisitor& visit);

NodeColumn<Distance> compute_distances(const Graph& graph, const WeakMapPairs& pairs, Task& task);

}  // namespace heapsnap
