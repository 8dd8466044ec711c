#include "analysis/rewrite/redaction.hpp"

#include <array>
#include <string>
#include <utility>

#include "engines/v8_names.hpp"
#include "graph/bit_set.hpp"

namespace heapsnap {
namespace {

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
  TextRedactor(const Graph& graph, RedactionRules& rules, Task& task)
      : graph_(graph), task_(task), rules_(rules) {}

  GraphText run() && {
    strings_.intern("<dummy>");
    redact_nodes();
    redact_edges();
    if (rules_.hides_names()) renumber_elements();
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

  // An integer key is a name too. It is on an edge of the object, and on one of its store.
  void renumber_elements() {
    NodeSet stores(graph_.node_count());
    for (const NodeIndex node : graph_.nodes()) {
      task_.poll(raw(node));
      const NodeType type = graph_.node_types[node];
      if (type == NodeType::synthetic || type == NodeType::native) continue;
      std::uint32_t count = 0;
      for (const EdgeIndex edge : graph_.edges(node)) {
        if (graph_.edge_types[edge] == EdgeType::element) result_.edge_names[edge] = count++;
      }
      const NodeIndex store = graph_.follow(node, EdgeType::internal, v8::kElementsEdge);
      if (store != kNoNode) stores.insert(store);
    }
    stores.for_each([&](NodeIndex store) {
      std::uint32_t count = 0;
      for (const EdgeIndex edge : graph_.edges(store)) {
        if (graph_.edge_types[edge] == EdgeType::internal &&
            leading_integer(graph_.edge_text(edge))) {
          result_.edge_names[edge] = raw(strings_.intern(std::to_string(count++)));
        }
      }
    });
  }

  const Graph& graph_;
  Task& task_;
  RedactionRules& rules_;
  GraphText result_;
  StringInterner strings_{result_.strings};
};

}  // namespace

GraphText redact_text(const Graph& graph, RedactionRules& rules, Task& task) {
  return TextRedactor(graph, rules, task).run();
}

}  // namespace heapsnap
