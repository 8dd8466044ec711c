#include "analysis/figures/distances.hpp"

#include <cstdint>

#include "base/text.hpp"
#include "engines/v8_names.hpp"

namespace heapsnap {
namespace {

// V8 links some of its own tables in ways that would make objects look closer than they are.
bool has_misleading_edges(const Graph& graph, NodeIndex node) {
  const NodeType type = graph.node_types[node];
  return (type == NodeType::hidden && graph.name(node) == v8::kNativeContext) ||
         (type == NodeType::array && graph.name(node) == v8::kMapDescriptors);
}

bool is_descriptor_link(const Graph& graph, EdgeIndex edge) {
  const std::int64_t slot = leading_integer(graph.edge_name(edge)).value_or(0);
  return slot >= 2 && slot % 3 == 1;
}

}  // namespace

DistanceRules::DistanceRules(const Graph& graph, const WeakMapPairs& pairs)
    : graph_(graph), pairs_(pairs), misleading_(graph.node_count()) {
  for (const NodeIndex node : graph.nodes()) {
    if (has_misleading_edges(graph, node)) misleading_.insert(node);
  }
}

[[gnu::noinline]] bool DistanceRules::follows_rare(NodeIndex source, EdgeIndex edge) {
  if (misleading_.contains(source)) {
    if (graph_.node_types[source] == NodeType::array) return !is_descriptor_link(graph_, edge);
    if (graph_.edge_text(edge) == v8::kSloppyFunctionMapEdge) return false;
  }
  return !pairs_.is_pair(edge) || waiting_pairs_.completes(graph_, edge);
}

NodeColumn<Distance> compute_distances(const Graph& graph, const WeakMapPairs& pairs, Task& task) {
  NodeColumn<Distance> distances(graph.node_count());
  search_distances(graph, pairs, task,
                   [&](NodeIndex node, Distance distance) { distances[node] = distance; });
  return distances;
}

}  // namespace heapsnap
