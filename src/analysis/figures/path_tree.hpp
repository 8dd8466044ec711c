#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "analysis/figures/edge_tiers.hpp"
#include "analysis/figures/weak_map_pairs.hpp"
#include "base/task.hpp"
#include "heapsnap/graph.hpp"

namespace heapsnap {

/// What a path costs: the penalties of its edges' tiers in the high half, its length in the low.
using PathCost = std::uint64_t;

PathCost edge_cost(const Graph& graph, NodeIndex source, EdgeIndex edge);

/// The cheapest strong path from the root to every live node. A WeakMap's value is live only if
/// both its key and its table are, and hangs from the later of the two.
class PathTree {
 public:
  using IsBlocked = std::function<bool(NodeIndex source, EdgeIndex edge)>;

  struct Rules {
    IsBlocked is_blocked{};
    /// If given, a WeakMap's value hangs from the table when its key is among these, and otherwise
    /// from the key, since then the key's survival is what needs explaining.
    const NodeSet* old_keys = nullptr;
    /// Hangs what no path reaches from the root, by kNoEdge and with Tier::missing.
    bool adopts_orphans = false;
  };

  PathTree(const Graph& graph, const WeakMapPairs& pairs, Task& task, const Rules& rules);
  PathTree(const Graph& graph, const WeakMapPairs& pairs, Task& task,
           const IsBlocked& is_blocked = {})
      : PathTree(graph, pairs, task, Rules{is_blocked}) {}

  bool reaches(NodeIndex node) const { return arrivals_[node].cost != 0; }
  /// These are for nodes that it reaches. The root has no parent or edge.
  NodeIndex parent(NodeIndex node) const { return arrivals_[node].parent; }
  EdgeIndex edge(NodeIndex node) const { return arrivals_[node].edge; }
  PathCost cost(NodeIndex node) const { return arrivals_[node].cost; }
  /// The least telling tier on the node's path.
  Tier tier(NodeIndex node) const { return tiers_[node]; }
  std::vector<EdgeIndex> edges_to(NodeIndex node) const;
  /// The nodes that it reaches, parents first.
  const std::vector<NodeIndex>& order() const { return order_; }

 private:
  struct Arrival {
    PathCost cost;
    NodeIndex parent;
    EdgeIndex edge;
  };
  class Search;

  NodeColumn<Arrival> arrivals_;
  NodeColumn<Tier> tiers_;
  std::vector<NodeIndex> order_;
};

}  // namespace heapsnap
