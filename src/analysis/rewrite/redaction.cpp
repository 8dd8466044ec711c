#include "analysis/rewrite/redaction.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "engines/ark_names.hpp"
#include "engines/v8_names.hpp"

namespace heapsnap {
namespace {

// Older V8s give a script its bare name, so it shows only in the edges around it.
std::unordered_set<std::string_view> find_script_names(const Graph& graph, Task& task) {
  std::unordered_set<std::string_view> names;
  const auto add = [&](NodeIndex node) {
    std::string_view name = graph.strings.exact(graph.node_names[node]);
    if (name.starts_with(v8::kScriptPrefix)) name.remove_prefix(v8::kScriptPrefix.size());
    if (!name.starts_with(v8::kSystemPrefix)) names.insert(name);
  };
  for (const NodeIndex node : graph.nodes()) {
    task.poll(raw(node));
    if (graph.node_types[node] != NodeType::code) continue;
    for (const EdgeIndex edge : graph.edges(node)) {
      if (graph.edge_types[edge] != EdgeType::internal) continue;
      const std::string_view text = graph.edge_text(edge);
      const NodeIndex target = graph.edge_targets[edge];
      if (text == "source") add(node);
      if (graph.node_types[target] == NodeType::code &&
          std::ranges::find(v8::kScriptEdges, text) != std::end(v8::kScriptEdges)) {
        add(target);
      }
    }
  }
  for (const TraceFunction& function : graph.trace_functions) {
    names.insert(graph.strings.exact(function.script_name));
  }
  return names;
}

// Remembers, for each type, what each string became. Pages that are never written cost nothing.
class RedactionMemo {
 public:
  explicit RedactionMemo(std::size_t string_count) : string_count_(string_count) {}

  template <class Make>
  StringIndex get(std::uint8_t type, StringIndex original, const Make& make) {
    Column<StringIndex, std::uint32_t>& known = by_type_[type];
    if (known.empty()) known.resize(string_count_);
    if (known[original] == 0) known[original] = raw(make()) + 1;
    return StringIndex{known[original] - 1};
  }

 private:
  std::size_t string_count_;
  std::array<Column<StringIndex, std::uint32_t>, 256> by_type_;
};

class TextRedactor {
 public:
  TextRedactor(const Graph& graph, Tokens& tokens, bool hide_names, Task& task)
      : graph_(graph),
        task_(task),
        rules_(tokens, hide_names, ark::wrote(graph), find_script_names(graph, task)) {}

  GraphText run() && {
    strings_.intern("<dummy>");
    redact_nodes();
    redact_edges();
    for (const auto& [name, script_name, location] : graph_.trace_functions) {
      result_.trace_functions.push_back(
          {strings_.intern(rules_.function_name(graph_.strings.exact(name))),
           strings_.intern(rules_.script_name(graph_.strings.exact(script_name))), location});
    }
    return std::move(result_);
  }

 private:
  void redact_nodes() {
    RedactionMemo memo(graph_.strings.size());
    result_.node_names.resize(graph_.node_count());
    for (const NodeIndex node : graph_.nodes()) {
      task_.poll(raw(node));
      const NodeType type = graph_.node_types[node];
      result_.node_names[node] = memo.get(raw(type), graph_.node_names[node], [&] {
        return strings_.intern(rules_.node_name(type, name_in_file(node)));
      });
    }
    keep_truth_values();
  }

  // Loading put the prefix there, in a string of its own, and loading the copy will do so again.
  std::string_view name_in_file(NodeIndex node) const {
    std::string_view name = graph_.strings.exact(graph_.node_names[node]);
    if (graph_.has_detachedness_field && graph_.node_types[node] == NodeType::native &&
        graph_.detachedness[node] == Detachedness::detached &&
        name.starts_with(v8::kDetachedPrefix)) {
      name.remove_prefix(v8::kDetachedPrefix.size());
    }
    return name;
  }

  // Chromium says whether it cut a string's text with a "bool" node, whose value is a string.
  void keep_truth_values() {
    for (const NodeIndex node : graph_.nodes()) {
      if (graph_.node_types[node] != NodeType::number || graph_.name(node) != "bool") continue;
      const NodeIndex value = graph_.follow(node, EdgeType::internal, "value");
      if (value != kNoNode && (graph_.name(value) == "true" || graph_.name(value) == "false")) {
        result_.node_names[value] = strings_.intern(graph_.name(value));
      }
    }
  }

  void redact_edges() {
    RedactionMemo memo(graph_.strings.size());
    result_.edge_names.resize(graph_.edge_count());
    for (const EdgeIndex edge : IndexRange<EdgeIndex>(graph_.edge_count())) {
      task_.poll(raw(edge));
      const EdgeType type = graph_.edge_types[edge];
      const StringIndex name{graph_.edge_names[edge]};
      const auto redact = [&] {
        return strings_.intern(rules_.edge_name(type, graph_.strings.exact(name)));
      };
      result_.edge_names[edge] =
          raw(Graph::is_indexed(type) ? name : memo.get(raw(type), name, redact));
    }
  }

  const Graph& graph_;
  Task& task_;
  RedactionRules rules_;
  GraphText result_;
  StringInterner strings_{result_.strings};
};

}  // namespace

GraphText redact_text(const Graph& graph, Tokens& tokens, bool hide_names, Task& task) {
  task.begin("redacting");
  return TextRedactor(graph, tokens, hide_names, task).run();
}

}  // namespace heapsnap
