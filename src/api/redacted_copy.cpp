#include "api/redacted_copy.hpp"

#include <memory>
#include <utility>

#include "analysis/figures/detachedness.hpp"
#include "analysis/heap/heap.hpp"
#include "analysis/rewrite/redaction.hpp"
#include "graph/graph_copy.hpp"

namespace heapsnap {

Snapshot without_values(const Snapshot& snapshot, Tokens& tokens) {
  const Heap& heap = snapshot.heap();
  Task task(heap.options());
  task.begin("redacting");
  RedactionRules rules(heap.graph(), tokens, Hidden::values, task);
  GraphText text = redact_text(heap.graph(), rules, task);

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
