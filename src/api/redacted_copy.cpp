#include "api/redacted_copy.hpp"

#include <memory>
#include <string>
#include <unordered_map>
#include <utility>

#include "analysis/figures/detachedness.hpp"
#include "analysis/figures/modules.hpp"
#include "analysis/heap/heap.hpp"
#include "analysis/rewrite/redaction.hpp"
#include "engines/script_urls.hpp"
#include "graph/graph_copy.hpp"

namespace heapsnap {
namespace {

// The names of modules and of their exports are code, though the heap has them as strings. Without
// them, the copy would have other owners and paths.
void keep_module_names(const Heap& heap, RedactionRules& rules, GraphText& text, Task& task) {
  constexpr std::string_view kBuiltIn = "node:";
  StringPool names;
  for (const auto& [node, root] : heap.modules(task).roots()) {
    const std::string& file = root.file->name;
    if (root.kind == ModuleRoot::Kind::binding) names.add(root.name);
    if (root.kind != ModuleRoot::Kind::commonjs) continue;
    names.add(file.starts_with(kBuiltIn) ? file.substr(kBuiltIn.size()) : file);
    names.add(script_path(file));
  }
  std::unordered_map<std::string_view, StringIndex> kept;
  for (const StringIndex name : IndexRange<StringIndex>(names.size()))
    kept.emplace(names[name], text.strings.add(rules.script_name(names[name])));
  const Graph& graph = heap.graph();
  for (const NodeIndex node : graph.nodes()) {
    task.poll(raw(node));
    if (graph.node_types[node] != NodeType::string) continue;
    if (const auto name = kept.find(graph.name(node)); name != kept.end())
      text.node_names[node] = name->second;
  }
}

}  // namespace

Snapshot without_values(const Snapshot& snapshot, Tokens& tokens) {
  const Heap& heap = snapshot.heap();
  Task task(heap.options());
  task.begin("redacting");
  RedactionRules rules(heap.graph(), tokens, Hidden::values, task);
  GraphText text = redact_text(heap.graph(), rules, task);
  keep_module_names(heap, rules, text, task);

  Graph graph = copy_graph(heap.graph());
  graph.strings = std::move(text.strings);
  graph.node_names = std::move(text.node_names);
  graph.edge_names = std::move(text.edge_names);
  graph.trace_functions = std::move(text.trace_functions);
  spread_detachedness(graph, task);

  ScriptNames::Names scripts = heap.script_names(task).all();
  for (auto& [id, name] : scripts) name = rules.script_name(name);
  return Snapshot(std::make_shared<const Heap>(std::move(graph), ScriptNames(std::move(scripts)),
                                               heap.name(), task));
}

}  // namespace heapsnap
