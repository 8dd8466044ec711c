#include "analysis/figures/path_tree.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "graph/bit_set.hpp"
#include "graph/prefetch.hpp"

namespace heapsnap {
namespace {

PathCost cost_of(Tier tier) {
  constexpr std::array<PathCost, raw(Tier::missing) + 1> kPenalties{0,  1,  1,   2,   4,
                                                                    16, 64, 256, 1024};
  return kPenalties[raw(tier)] << 32 | 1;
}

}  // namespace

PathCost edge_cost(const Graph& graph, NodeIndex source, EdgeIndex edge) {
  return cost_of(edge_tier(graph, source, edge));
}

// Dijkstra's algorithm, with a list of nodes per cost. There are few distinct costs at a time, so
// it runs about as fast as a breadth-first search.
class PathTree::Search {
 public:
  Search(const Graph& graph, const WeakMapPairs& pairs, const Rules& rules, PathTree& tree,
         Task& task)
      : graph_(graph),
        pairs_(pairs),
        rules_(rules),
        tree_(tree),
        task_(task),
        settled_(graph.node_count()),
        scanned_(graph.node_count()) {}

  void run() {
    tree_.order_.reserve(graph_.node_count());
    tree_.arrivals_[graph_.root] = {1, kNoNode, kNoEdge};
    pending_[1] = {graph_.root};
    drain();
    if (rules_.adopts_orphans) adopt_orphans();
  }

 private:
  struct Reference {
    NodeIndex source;
    EdgeIndex edge;
  };

  void drain() {
    while (!pending_.empty()) {
      const auto level = pending_.extract(pending_.begin());
      std::vector<NodeIndex> next_level;
      for (const NodeIndex node : level.mapped()) settled_.insert(node);
      for (std::span<const NodeIndex> rest = level.mapped(); !rest.empty();
           rest = rest.subspan(1)) {
        look_ahead(rest);
        const NodeIndex node = rest.front();
        if (!scanned_.visit(node)) continue;
        tree_.order_.push_back(node);
        task_.poll(tree_.order_.size());
        scan(node, level.key(), next_level);
      }
      if (next_level.empty()) continue;
      std::vector<NodeIndex>& waiting = pending_[level.key() + 1];
      waiting.insert(waiting.end(), next_level.begin(), next_level.end());
    }
  }

  // A level jumps about the graph. Each of these three steps needs what the one before fetched.
  void look_ahead(std::span<const NodeIndex> coming) const {
    constexpr std::size_t kStep = 6;
    constexpr std::size_t kMostEdges = 8;
    if (coming.size() <= 3 * kStep) return;
    prefetch(&graph_.first_edges[coming[3 * kStep]]);
    const std::size_t first = raw(graph_.first_edges[coming[2 * kStep]]);
    prefetch(graph_.edge_targets.data() + first);
    prefetch(graph_.edge_types.data() + first);
    prefetch(graph_.edge_names.data() + first);
    const IndexRange<EdgeIndex> edges = graph_.edges(coming[kStep]);
    const NodeIndex* const targets = graph_.edge_targets.data() + raw(*edges.begin());
    for (const NodeIndex target : std::span(targets, std::min(edges.size(), kMostEdges))) {
      prefetch(&tree_.arrivals_[target]);
      prefetch(&graph_.node_types[target]);
    }
  }

  void scan(NodeIndex node, PathCost cost, std::vector<NodeIndex>& next_level) {
    for (const EdgeIndex edge : graph_.edges(node)) {
      const NodeIndex target = graph_.edge_targets[edge];
      if (settled_.contains(target) || graph_.edge_types[edge] == EdgeType::weak) continue;
      if (rules_.is_blocked && rules_.is_blocked(node, edge)) continue;
      Reference holder{node, edge};
      if (pairs_.is_pair(edge) && !completes_pair(holder)) continue;
      const Tier tier = edge_tier(graph_, node, edge);
      const PathCost offer = cost + cost_of(tier);
      Arrival& arrival = tree_.arrivals_[target];
      if (arrival.cost != 0 && arrival.cost <= offer) continue;
      arrival = {offer, holder.source, holder.edge};
      tree_.tiers_[target] = std::max(tier, tree_.tiers_[holder.source]);
      if (offer == cost + 1) settled_.insert(target);
      (offer == cost + 1 ? next_level : pending_[offer]).push_back(target);
    }
  }

  // Whether the twin of this pair edge was met before. Then `holder` becomes the one to hang from.
  bool completes_pair(Reference& holder) {
    const std::string_view name = graph_.edge_text(holder.edge);
    const auto [entry, is_first] = half_pairs_.try_emplace(name.substr(name.find(' ')), holder);
    if (is_first) return false;
    if (rules_.old_keys != nullptr) {
      Reference table = entry->second;
      Reference key = holder;
      if (graph_.node_types[key.source] == NodeType::array) std::swap(table, key);
      holder = rules_.old_keys->contains(key.source) ? table : key;
    }
    half_pairs_.erase(entry);
    return true;
  }

  // First those that nothing points at, then an object of each cycle, then whatever is left.
  void adopt_orphans() {
    std::vector<NodeIndex> orphans;
    NodeSet held(graph_.node_count());
    for (const NodeIndex node : graph_.nodes()) {
      if (tree_.reaches(node)) continue;
      orphans.push_back(node);
      for (const EdgeIndex edge : graph_.edges(node)) {
        held.insert_if(graph_.edge_targets[edge], graph_.edge_types[edge] != EdgeType::weak);
      }
    }
    const auto adopt_each = [&](const auto& is_next) {
      for (const NodeIndex node : orphans) {
        if (tree_.reaches(node) || !is_next(node)) continue;
        tree_.arrivals_[node] = {cost_of(Tier::missing), graph_.root, kNoEdge};
        tree_.tiers_[node] = Tier::missing;
        pending_[cost_of(Tier::missing)] = {node};
        drain();
      }
    };
    adopt_each([&](NodeIndex node) { return !held.contains(node); });
    adopt_each([&](NodeIndex node) { return graph_.node_types[node] == NodeType::object; });
    adopt_each([](NodeIndex) { return true; });
  }

  const Graph& graph_;
  const WeakMapPairs& pairs_;
  const Rules& rules_;
  PathTree& tree_;
  Task& task_;
  NodeSet settled_;
  NodeSet scanned_;
  std::map<PathCost, std::vector<NodeIndex>> pending_;
  std::unordered_map<std::string_view, Reference> half_pairs_;
};

PathTree::PathTree(const Graph& graph, const WeakMapPairs& pairs, Task& task, const Rules& rules)
    : arrivals_(graph.node_count()), tiers_(graph.node_count()) {
  task.begin("finding paths");
  Search(graph, pairs, rules, *this, task).run();
}

std::vector<EdgeIndex> PathTree::edges_to(NodeIndex node) const {
  std::vector<EdgeIndex> edges;
  for (; edge(node) != kNoEdge; node = parent(node)) edges.push_back(edge(node));
  std::ranges::reverse(edges);
  return edges;
}

}  // namespace heapsnap
