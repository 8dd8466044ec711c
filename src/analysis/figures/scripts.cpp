#include "analysis/figures/scripts.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "engines/v8_names.hpp"

namespace heapsnap {
namespace {

// These edges are among a node's first, and a bound keeps a shared giant from being read often.
NodeIndex follow_early_edge(const Graph& graph, NodeIndex node, std::string_view name) {
  std::size_t patience = 64;
  for (const EdgeIndex edge : graph.edges(node)) {
    if (graph.edge_types[edge] == EdgeType::internal && graph.edge_text(edge) == name) {
      return graph.edge_targets[edge];
    }
    if (--patience == 0) break;
  }
  return kNoNode;
}

std::optional<std::string_view> script_name_of(const Graph& graph, NodeIndex closure) {
  const NodeIndex shared = graph.follow(closure, EdgeType::internal, v8::kSharedEdge);
  if (shared == kNoNode) return std::nullopt;
  for (const std::string_view edge : v8::kScriptEdges) {
    NodeIndex script = follow_early_edge(graph, shared, edge);
    if (script == kNoNode) continue;
    // Under a debugger, a record of break points stands between.
    const NodeIndex behind = follow_early_edge(graph, script, v8::kScriptEdges[0]);
    if (behind != kNoNode) script = behind;
    const std::string_view name = graph.name(script);
    if (name.starts_with(v8::kScriptPrefix)) return name.substr(v8::kScriptPrefix.size());
    return name.starts_with(v8::kSystemPrefix) ? std::string_view{} : name;
  }
  return std::nullopt;
}

}  // namespace

ScriptNames::ScriptNames(const Graph& graph, Task& task) {
  std::vector<bool> tried(graph.locations.size());
  std::size_t step = 0;
  for (const auto [node, location] : graph.located_nodes) {
    task.poll(++step);
    if (tried[location] || graph.node_types[node] != NodeType::closure) continue;
    tried[location] = true;
    const std::uint32_t script_id = graph.locations[location].script_id;
    if (names_.contains(script_id)) continue;
    if (const auto name = script_name_of(graph, node)) names_.emplace(script_id, *name);
  }
}

}  // namespace heapsnap
