#include "sources/loaded_scripts.hpp"

#include "analysis/figures/scripts.hpp"
#include "engines/module_names.hpp"
#include "engines/script_urls.hpp"

namespace heapsnap {
namespace {

// A string whose node is no larger may keep its characters outside the heap.
constexpr std::uint64_t kLargestStringHeader = 64;
constexpr int kMostStringLinks = 8;

LoadedScript describe_script(const Graph& graph, NodeIndex node) {
  LoadedScript script{.name = script_name(graph, node), .map_url = source_map_url(graph, node)};
  const NodeIndex text = script_text(graph, node);
  // Where there is no copy, an empty one keeps any file from being taken for the script.
  script.start = text != kNoNode ? graph.name(text) : "";
  if (text != kNoNode && graph.self_sizes[text] > kLargestStringHeader)
    script.text_size = graph.self_sizes[text];
  return script;
}

}  // namespace

NodeIndex script_text(const Graph& graph, NodeIndex script) {
  NodeIndex text = graph.follow(script, EdgeType::internal, v8::kSourceEdge);
  // Text that was joined has been flattened into its first half.
  for (int left = kMostStringLinks; left > 0 && text != kNoNode; --left) {
    if (graph.node_types[text] == NodeType::string) return text;
    text = graph.follow(text, EdgeType::internal, "first");
  }
  return kNoNode;
}

std::map<NodeIndex, LoadedScript> find_loaded_scripts(const Graph& graph, Task& task) {
  std::map<NodeIndex, LoadedScript> scripts;
  std::vector<bool> seen(graph.locations.size());
  std::size_t step = 0;
  for (const auto [node, location] : graph.located_nodes) {
    task.poll(++step);
    if (seen[location] || graph.node_types[node] != NodeType::closure) continue;
    seen[location] = true;
    const NodeIndex script = script_of(graph, node);
    if (script == kNoNode) continue;
    const auto [entry, is_new] = scripts.try_emplace(script);
    if (is_new) entry->second = describe_script(graph, script);
    const Location& at = graph.locations[location];
    // The engine's own functions, such as those that set up fields, have no fixed place.
    if (!graph.name(node).starts_with('<') && !is_mapped_script(at.script_id))
      entry->second.functions.emplace(TextPosition{at.line, at.column}, graph.name(node));
  }
  std::erase_if(scripts, [](const auto& entry) {
    return entry.second.name.empty() || is_runtime_script(entry.second.name);
  });
  return scripts;
}

}  // namespace heapsnap
