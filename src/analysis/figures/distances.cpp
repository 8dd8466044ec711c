#include "analysis/figures/distances.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "analysis/figures/roots.hpp"
#include "base/text.hpp"
#include "engines/v8_names.hpp"
#include "graph/bit_set.hpp"
#include "graph/level_search.hpp"

namespace heapsnap {
namespace {

// V8 links some of its own tables in ways that would make objects look closer than they are.
bool has_misleading_edges(const Graph& graph, NodeIndex node) {
  const NodeType type = graph.node_types[node];
  return (type == NodeType::hidden && graph.name(node) == v8::kNativeContext) ||
         (type == NodeType::array && graph.name(node) == v8::kMapDescriptors);
}

class DistanceRules {
 public:
  DistanceRules(const Graph& graph, const WeakMapPairs& pairs)
      : graph_(graph), pairs_(pairs), misleading_(graph.node_count()) {
    for (const NodeIndex node : graph.nodes()) {
      if (has_misleading_edges(graph, node)) misleading_.insert(node);
    }
  }

  bool follows(NodeIndex source, EdgeIndex edge) {
    if (graph_.edge_types[edge] == EdgeType::weak) return false;
    return (!misleading_.contains(source) && !pairs_.is_pair(edge)) || follows_rare(source, edge);
  }

 private:
  [[gnu::noinline]] bool follows_rare(NodeIndex source, EdgeIndex edge) {
    if (misleading_.contains(source)) {
      if (graph_.node_types[source] == NodeType::array) return !is_descriptor_link(edge);
      if (graph_.edge_text(edge) == v8::kSloppyFunctionMapEdge) return false;
    }
    return !pairs_.is_pair(edge) || waiting_pairs_.completes(graph_, edge);
  }

  bool is_descriptor_link(EdgeIndex edge) const {
    const std::int64_t slot = leading_integer(graph_.edge_name(edge)).value_or(0);
    return slot >= 2 && slot % 3 == 1;
  }

  const Graph& graph_;
  const WeakMapPairs& pairs_;
  NodeSet misleading_;
  WaitingPairs waiting_pairs_;
};

}  // namespace

void search_distances(const Graph& graph, const WeakMapPairs& pairs, Task& task,
                      const DistanceVisitor& visit) {
  DistanceRules rules(graph, pairs);
  LevelSearch search(graph, task);
  // The root has its own distance, even if the user roots lead to it.
  const auto visit_all_but_root = [&](std::span<const NodeIndex> nodes, Distance distance) {
    const auto root = std::ranges::find(nodes, graph.root);
    visit({nodes.begin(), root}, distance);
    if (root != nodes.end()) visit({root + 1, nodes.end()}, distance);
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
  visit({&graph.root, 1}, root_distance);
  search_from({&graph.root, 1}, root_distance);
  search.reached().for_each_absent(graph.node_count(),
                                   [&](NodeIndex node) { visit({&node, 1}, kUnreachable); });
}

NodeColumn<Distance> compute_distances(const Graph& graph, const WeakMapPairs& pairs, Task& task) {
  NodeColumn<Distance> distances(graph.node_count());
  search_distances(graph, pairs, task, [&](std::span<const NodeIndex> nodes, Distance distance) {
    for (const NodeIndex node : nodes) distances[node] = distance;
  });
  return distances;
}

}  // namespace heapsnap
