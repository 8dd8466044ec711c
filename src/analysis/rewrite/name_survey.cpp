#include "analysis/rewrite/name_survey.hpp"

#include <algorithm>
#include <vector>

#include "engines/v8_names.hpp"
#include "graph/bit_set.hpp"

namespace heapsnap {
namespace {

constexpr std::string_view kStringTagEdge = "<symbol Symbol.toStringTag>";

// Most tags that engines set are a constructor's name, perhaps with these around it.
constexpr std::string_view kTagPrefixes[] = {"Intl.", "Temporal.", "WebAssembly."};
constexpr std::string_view kTagSuffixes[] = {" Iterator",       " (prototype)", " (internal cache)",
                                             " (global)",       " (global*)",   " [JSGlobalObject]",
                                             " [JSGlobalProxy]"};
constexpr std::string_view kOtherBuiltInTags[] = {"Async-from-Sync",
                                                  "AsyncGenerator",
                                                  "Atomics",
                                                  "CSS",
                                                  "Generator",
                                                  "Intl",
                                                  "Iterator Helper",
                                                  "JSON",
                                                  "Math",
                                                  "Module",
                                                  "Now",
                                                  "Reflect",
                                                  "RegExp String",
                                                  "Segmenter String",
                                                  "Temporal",
                                                  "WebAssembly",
                                                  "console",
                                                  "global",
                                                  "process"};

bool is_harmless_tag(std::string_view tag, const NameSet& functions) {
  // A browser's objects end in their origin, which the rule for URLs deals with.
  if (tag.find("://") != std::string_view::npos) tag = tag.substr(0, tag.rfind(" / "));
  for (const std::string_view prefix : kTagPrefixes) {
    if (tag.starts_with(prefix)) tag.remove_prefix(prefix.size());
  }
  for (const std::string_view suffix : kTagSuffixes) {
    if (tag.ends_with(suffix)) tag.remove_suffix(suffix.size());
  }
  return functions.contains(tag) || v8::is_among(tag, kOtherBuiltInTags);
}

// Says which objects have a tag or inherit one, looking at each prototype once.
class TagInheritance {
 public:
  explicit TagInheritance(const Graph& graph)
      : graph_(graph), seen_(graph.node_count()), tagged_(graph.node_count()) {}

  bool has_tag(NodeIndex object) {
    std::vector<NodeIndex> chain;
    NodeIndex link = object;
    while (link != kNoNode && seen_.visit(link)) {
      chain.push_back(link);
      if (graph_.follow(link, EdgeType::property, kStringTagEdge) != kNoNode) {
        tagged_.insert(link);
        break;
      }
      link = next_in_chain(link);
    }
    const bool is_tagged = link != kNoNode && tagged_.contains(link);
    for (const NodeIndex heir : chain) tagged_.insert_if(heir, is_tagged);
    return is_tagged;
  }

 private:
  // A global proxy is named after the object that it stands for.
  NodeIndex next_in_chain(NodeIndex object) const {
    const NodeIndex global = graph_.follow(object, EdgeType::shortcut, "global_object");
    return global != kNoNode ? global
                             : graph_.follow(object, EdgeType::property, v8::kPrototypeEdge);
  }

  const Graph& graph_;
  NodeSet seen_;
  NodeSet tagged_;
};

}  // namespace

NameSet find_script_names(const Graph& graph, Task& task) {
  NameSet names;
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

NameSet find_string_tags(const Graph& graph, Task& task) {
  NameSet functions;
  for (const NodeIndex node : graph.nodes()) {
    if (graph.node_types[node] == NodeType::closure) {
      functions.insert(graph.strings.exact(graph.node_names[node]));
    }
  }
  NameSet tags;
  TagInheritance inheritance(graph);
  BitSet<StringIndex> settled(graph.strings.size());
  for (const NodeIndex node : graph.nodes()) {
    task.poll(raw(node));
    const StringIndex name = graph.node_names[node];
    if (graph.node_types[node] != NodeType::object || settled.contains(name)) continue;
    if (!inheritance.has_tag(node)) continue;
    settled.insert(name);
    if (!is_harmless_tag(graph.strings.exact(name), functions))
      tags.insert(graph.strings.exact(name));
  }
  return tags;
}

}  // namespace heapsnap
