#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "analysis/figures/roots.hpp"
#include "analysis/figures/weak_map_pairs.hpp"
#include "base/task.hpp"
#include "graph/bit_set.hpp"
#include "graph/level_search.hpp"
#include "heapsnap/graph.hpp"
#include "heapsnap/summary.hpp"

namespace heapsnap {

/// Which edges count for a distance, in one search.
class DistanceRules {
 public:
  DistanceRules(const Graph& graph, const WeakMapPairs& pairs);

  bool follows(NodeIndex source, EdgeIndex edge) {
    if (graph_.edge_types[edge] == EdgeType::weak) return false;
    return (!misleading_.contains(source) && !pairs_.is_pair(edge)) || follows_rare(source, edge);
  }

 private:
  bool follows_rare(NodeIndex source, EdgeIndex edge);

  const Graph& graph_;
  const WeakMapPairs& pairs_;
  NodeSet misleading_;
  WaitingPairs waiting_pairs_;
};

/// DevTools' distances: breadth first from the user roots, and then from the root for the rest.
/// Calls `visit(node, distance)` once for every node.
template <class Visit>
void search_distances(const Graph& graph, const WeakMapPairs& pairs, Task& task,
                      const Visit& visit) {
  DistanceRules rules(graph, pairs);
  LevelSearch search(graph, task);
  // The root has its own distance, even if the user roots lead to it.
  const auto visit_all_but_root = [&](std::span<const NodeIndex> nodes, Distance distance) {
    for (const NodeIndex node : nodes) {
      if (node != graph.root) visit(node, distance);
    }
  };
  const auto search_from = [&](std::span<const NodeIndex> starts, Distance distance) {
    search.run(
        starts,
        [&](NodeIndex source, EdgeIndex edge, NodeIndex) { return rules.follows(source, edge); },
        [&](std::span<const NodeIndex> nodes, int steps) {
          visit_all_but_root(nodes, distance + steps);
        });
  };
  std::vector<NodeIndex> roots = user_roots(graph);
  search_from(roots, 1);
  std::ranges::sort(roots);
  visit_all_but_root({roots.begin(), std::ranges::unique(roots).begin()}, 1);

  const Distance root_distance = roots.empty() ? 0 : kSystemDistance;
  visit(graph.root, root_distance);
  search_from({&graph.root, 1}, root_distance);
  search.reached().for_each_absent(graph.node_count(),
                                   [&](NodeIndex node) { visit(node, kUnreachable); });
}

NodeColumn<Distance> compute_distances(const Graph& graph, const WeakMapPairs& pairs, Task& task);

}  // namespace heapsnap
