#include "analysis/paths/path_start.hpp"

#include "engines/module_names.hpp"
#include "engines/v8_names.hpp"

namespace heapsnap {
namespace {

// The variable that an edge of a root stands for, or empty.
std::string_view variable_of(const Graph& graph, const ModuleRoot& root, EdgeIndex edge) {
  const std::string_view name = graph.edge_text(edge);
  switch (root.kind) {
    case ModuleRoot::Kind::scope: return graph.edge_types[edge] == EdgeType::context ? name : "";
    case ModuleRoot::Kind::commonjs: return name == nodejs::kExports ? name : "";
    case ModuleRoot::Kind::binding: break;
  }
  return root.name;
}

// An event target that only the browser holds, and its listener: "Window -> EventListener".
std::optional<PathStart> find_listener(const Graph& graph, std::span<const EdgeIndex> edges) {
  std::optional<PathStart> start;
  std::string_view target;
  for (std::size_t at = 1; at < edges.size(); ++at) {
    const NodeIndex node = graph.edge_targets[edges[at]];
    const std::string_view name = graph.name(node);
    if (graph.node_types[node] == NodeType::closure ||
        graph.detachedness[node] == Detachedness::detached)
      break;
    if (graph.edge_types[edges[at]] == EdgeType::property &&
        !graph.edge_text(edges[at]).starts_with('<'))
      break;
    if (name == v8::kEventTargetData) target = graph.name(graph.edge_targets[edges[at - 1]]);
    if (name != v8::kBlinkListener || target.empty()) continue;
    const std::string_view kind = target.substr(0, target.find_first_of(" >"));
    start = {at, std::string(kind) + (kind.starts_with('<') ? "> -> " : " -> ") + std::string(name),
             true};
  }
  return start;
}

}  // namespace

bool is_lasting_root(const Modules& modules, NodeIndex node) {
  const ModuleRoot* root = modules.root(node);
  // Each realm and worker loads the runtime's modules anew.
  return root != nullptr && (!root->file->is_reloaded || root->file->is_runtime);
}

std::optional<PathStart> find_path_start(const Graph& graph, const Modules& modules,
                                         std::span<const EdgeIndex> edges) {
  std::optional<PathStart> start = find_listener(graph, edges);
  for (std::size_t at = 1; at < edges.size(); ++at) {
    const EdgeIndex edge = edges[at];
    const NodeIndex source = graph.edge_targets[edges[at - 1]];
    const NodeIndex node = graph.edge_targets[edge];
    const std::string_view name =
        graph.node_types[node] == NodeType::object ? graph.name(node) : "";
    const ModuleRoot* root = is_lasting_root(modules, source) ? modules.root(source) : nullptr;
    if (const auto variable = root ? variable_of(graph, *root, edge) : ""; !variable.empty()) {
      start = {at, modules.declarer(*root, edge).short_name + ": " + std::string(variable), false};
    }
    if (name == nodejs::kProcess && graph.edge_types[edge] == EdgeType::context) {
      start = {at, std::string(name), true};
    } else if (name == nodejs::kTimer && v8::is_among(graph.edge_text(edge), nodejs::kTimerLinks)) {
      start = {at, "timers: " + std::string(name), true};
    }
  }
  return start;
}

}  // namespace heapsnap
