#include "analysis/figures/edge_tiers.hpp"

#include "engines/excuses.hpp"
#include "engines/runtime_names.hpp"
#include "engines/v8_names.hpp"

namespace heapsnap {
namespace {

bool is_code_or_shape(const Graph& graph, NodeIndex node) {
  const NodeType type = graph.node_types[node];
  return type == NodeType::code || type == NodeType::object_shape ||
         (type == NodeType::hidden && graph.name(node) == v8::kMap);
}

bool is_native_context_node(const Graph& graph, NodeIndex node) {
  const NodeType type = graph.node_types[node];
  return (type == NodeType::hidden || type == NodeType::native) &&
         v8::is_native_context(graph.name(node));
}

Tier tier_between_natives(const Graph& graph, NodeIndex source, NodeIndex target) {
  if (graph.node_types[target] != NodeType::native) return Tier::application;
  const std::string_view name = leaks::class_part(graph.name(target));
  if (leaks::find_excuse(leaks::Excuse::Subject::native, name) != nullptr) return Tier::tooling;
  if (graph.detachedness[target] == Detachedness::detached) {
    return leaks::is_object_list(graph.name(source)) ? Tier::record : Tier::application;
  }
  const bool is_detour = leaks::is_dom_child(name) &&
                         leaks::role_of(NodeType::native, graph.name(source)) != leaks::Role::dom;
  return is_detour ? Tier::detour : Tier::application;
}

Tier tier_from_root_group(const Graph& graph, NodeIndex group, EdgeIndex edge) {
  const NodeIndex target = graph.edge_targets[edge];
  const std::string_view name = graph.name(group);
  if (graph.edge_text(edge).ends_with(v8::kConsoleEdgeSuffix) || name == v8::kDebuggerRoots) {
    return Tier::tooling;
  }
  if (graph.node_types[target] == NodeType::synthetic) return Tier::application;
  if (v8::is_among(name, v8::kStackRoots)) return Tier::stack;
  if (tier_between_natives(graph, group, target) == Tier::tooling) return Tier::tooling;
  // Where the root has no shortcut to a global, the way to it is through its native context.
  if (is_native_context_node(graph, target)) return Tier::application;
  if (group == graph.root) {
    if (graph.node_types[target] == NodeType::native) return Tier::handle;
    // JavaScriptCore lists what its stack happens to point at beside its globals.
    return graph.edge_types[edge] == EdgeType::shortcut ? Tier::application : Tier::stack;
  }
  return name.starts_with('(') && !v8::is_among(name, v8::kHandleRoots) ? Tier::engine
                                                                        : Tier::handle;
}

}  // namespace

Tier edge_tier(const Graph& graph, NodeIndex source, EdgeIndex edge) {
  if (graph.node_types[source] == NodeType::synthetic) {
    return tier_from_root_group(graph, source, edge);
  }
  if (is_native_context_node(graph, source)) {
    return v8::is_among(graph.edge_text(edge), v8::kGlobalEdges) ? Tier::application : Tier::engine;
  }
  const NodeIndex target = graph.edge_targets[edge];
  if (is_code_or_shape(graph, target)) {
    return is_code_or_shape(graph, source) ? Tier::application : Tier::code;
  }
  return graph.node_types[source] == NodeType::native ? tier_between_natives(graph, source, target)
                                                      : Tier::application;
}

}  // namespace heapsnap
