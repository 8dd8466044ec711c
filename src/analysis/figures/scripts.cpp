#include "analysis/figures/scripts.hpp"

#include <algorithm>
#include <vector>

#include "engines/script_urls.hpp"
#include "engines/v8_names.hpp"

namespace heapsnap {
namespace {

constexpr std::uint32_t kMappedMark = std::uint32_t{1} << 31;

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

bool is_map_url(std::string_view text) {
  return text.starts_with("data:") || text.substr(0, text.find('?')).ends_with(".map");
}

// V8 lists a script's two URLs without saying which is which, and may add a hash of its text.
std::string_view comment_url(const Graph& graph, NodeIndex script, bool of_map) {
  for (const EdgeIndex edge : graph.edges(script)) {
    const NodeIndex target = graph.edge_targets[edge];
    if (graph.edge_types[edge] != EdgeType::hidden && !graph.edge_text(edge).ends_with("_url"))
      continue;
    if (graph.node_types[target] != NodeType::string) continue;
    const std::string_view text = graph.name(target);
    const bool is_hash = text.find_first_not_of("0123456789abcdef-") == std::string_view::npos;
    if (!is_hash && is_map_url(text) == of_map) return text;
  }
  return {};
}

}  // namespace

NodeIndex script_of(const Graph& graph, NodeIndex function) {
  const NodeIndex shared = graph.node_types[function] == NodeType::closure
                               ? graph.follow(function, EdgeType::internal, v8::kSharedEdge)
                               : function;
  if (shared == kNoNode) return kNoNode;
  for (const std::string_view edge : v8::kScriptEdges) {
    const NodeIndex script = follow_early_edge(graph, shared, edge);
    if (script == kNoNode) continue;
    // Under a debugger, a record of break points stands between.
    const NodeIndex behind = follow_early_edge(graph, script, v8::kScriptEdges[0]);
    return behind != kNoNode ? behind : script;
  }
  return kNoNode;
}

std::string script_name(const Graph& graph, NodeIndex script) {
  std::string_view name = graph.name(script);
  if (name.starts_with(v8::kScriptPrefix)) {
    name.remove_prefix(v8::kScriptPrefix.size());
  } else if (name.empty() || name.starts_with(v8::kSystemPrefix)) {
    name = comment_url(graph, script, false);
  }
  // Node's own stripping of types keeps every place, and so makes no map.
  const bool is_transpiled = needs_transpiling(name) && !source_map_url(graph, script).empty();
  return std::string(name).append(is_transpiled ? kTranspiledMark : "");
}

std::string_view source_map_url(const Graph& graph, NodeIndex script) {
  return comment_url(graph, script, true);
}

std::uint32_t mapped_script_id(std::string_view source) {
  std::uint32_t hash = 2166136261;
  for (const char c : source) hash = (hash ^ static_cast<unsigned char>(c)) * 16777619;
  return hash | kMappedMark;
}

bool is_mapped_script(std::uint32_t script_id) { return (script_id & kMappedMark) != 0; }

ScriptNames::ScriptNames(const Graph& graph, Task& task) {
  std::vector<bool> tried(graph.locations.size());
  std::size_t step = 0;
  for (const auto [node, location] : graph.located_nodes) {
    task.poll(++step);
    if (tried[location] || graph.node_types[node] != NodeType::closure) continue;
    tried[location] = true;
    const std::uint32_t script_id = graph.locations[location].script_id;
    if (names_.contains(script_id)) continue;
    const NodeIndex script = script_of(graph, node);
    if (script != kNoNode) names_.emplace(script_id, script_name(graph, script));
  }
}

}  // namespace heapsnap
