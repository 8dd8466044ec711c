#include "analysis/figures/path_tree.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "analysis/figures/edge_tiers.hpp"
#include "graph/bit_set.hpp"

namespace heapsnap {

PathCost edge_cost(const Graph& graph, NodeIndex source, EdgeIndex edge) {
  constexpr std::array<PathCost, 5> kPenalties{0, 1, 2, 4, 64};
  return kPenalties[raw(edge_tier(graph, source, edge))] << 32 | 1;
}

// Dijkstra's algorithm, with a list of nodes per cost. There are few distinct costs at a time, so
// it runs about as fast as a breadth-first search.
class PathTree::Search {
 public:
  Search(const Graph& graph, const WeakMapPairs& pairs, const IsBlocked& is_blocked,
         NodeColumn<Arrival>& arrivals)
      : graph_(graph),
        pairs_(pairs),
        is_blocked_(is_blocked),
        arrivals_(arrivals),
        settled_(graph.node_count()),
        scanned_(graph.node_count()) {}

  void run(Task& task) {
    arrivals_[graph_.root] = {1, kNoNode, kNoEdge};
    pending_[1] = {graph_.root};
    for (std::size_t step = 0; !pending_.empty();) {
      const auto level = pending_.extract(pending_.begin());
      std::vector<NodeIndex> next_level;
      for (const NodeIndex node : level.mapped()) settled_.insert(node);
      for (const NodeIndex node : level.mapped()) {
        task.poll(++step);
        if (scanned_.visit(node)) scan(node, level.key(), next_level);
      }
      if (next_level.empty()) continue;
      std::vector<NodeIndex>& waiting = pending_[level.key() + 1];
      waiting.insert(waiting.end(), next_level.begin(), next_level.end());
    }
  }

 private:
  void scan(NodeIndex node, PathCost cost, std::vector<NodeIndex>& next_level) {
    for (const EdgeIndex edge : graph_.edges(node)) {
      const NodeIndex target = graph_.edge_targets[edge];
      if (settled_.contains(target) || graph_.edge_types[edge] == EdgeType::weak) continue;
      if (is_blocked_ && is_blocked_(node, edge)) continue;
      if (pairs_.is_pair(edge) && !waiting_pairs_.completes(graph_, edge)) continue;
      const PathCost offer = cost + edge_cost(graph_, node, edge);
      Arrival& arrival = arrivals_[target];
      if (arrival.cost != 0 && arrival.cost <= offer) continue;
      arrival = {offer, node, edge};
      if (offer == cost + 1) settled_.insert(target);
      (offer == cost + 1 ? next_level : pending_[offer]).push_back(target);
    }
  }

  const Graph& graph_;
  const WeakMapPairs& pairs_;
  const IsBlocked& is_blocked_;
  NodeColumn<Arrival>& arrivals_;
  NodeSet settled_;
  NodeSet scanned_;
  std::map<PathCost, std::vector<NodeIndex>> pending_;
  WaitingPairs waiting_pairs_;
};

PathTree::PathTree(const Graph& graph, const WeakMapPairs& pairs, Task& task,
                   const IsBlocked& is_blocked)
    : arrivals_(graph.node_count()) {
  task.begin("finding paths");
  Search(graph, pairs, is_blocked, arrivals_).run(task);
}

std::vector<EdgeIndex> PathTree::edges_to(NodeIndex node) const {
  std::vector<EdgeIndex> edges;
  for (; parent(node) != kNoNode; node = parent(node)) edges.push_back(edge(node));
  std::ranges::reverse(edges);
  return edges;
}

}  // namespace heapsnap
