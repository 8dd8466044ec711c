#include "analysis/figures/detachedness.hpp"

#include <algorithm>
#include <cstring>
#include <string>
#include <unordered_map>
#include <vector>

#include "engines/v8_names.hpp"

namespace heapsnap {
namespace {

std::vector<NodeIndex> native_nodes(const Graph& graph) {
  std::vector<NodeIndex> nodes;
  // They are rare outside browsers, and a search for a byte is far faster than a loop.
  const std::string_view types(reinterpret_cast<const char*>(graph.node_types.data()),
                               graph.node_count());
  constexpr auto kNative = static_cast<char>(NodeType::native);
  for (std::size_t at = types.find(kNative); at != std::string_view::npos;
       at = types.find(kNative, at + 1)) {
    nodes.push_back(static_cast<NodeIndex>(at));
  }
  return nodes;
}

void spread(Graph& graph, const std::vector<NodeIndex>& natives, Detachedness state, Task& task) {
  std::vector<NodeIndex> pending;
  for (const NodeIndex node : natives) {
    if (graph.detachedness[node] == state) pending.push_back(node);
  }
  for (std::size_t step = 1; !pending.empty(); ++step) {
    task.poll(step);
    const NodeIndex node = pending.back();
    pending.pop_back();
    for (const EdgeIndex edge : graph.edges(node)) {
      const EdgeType type = graph.edge_types[edge];
      const NodeIndex target = graph.edge_targets[edge];
      if (type != EdgeType::hidden && type != EdgeType::weak &&
          graph.node_types[target] == NodeType::native &&
          graph.detachedness[target] == Detachedness::unknown) {
        graph.detachedness[target] = state;
        pending.push_back(target);
      }
    }
  }
}

void prefix_detached_names(Graph& graph, const std::vector<NodeIndex>& natives) {
  std::unordered_map<StringIndex, StringIndex> prefixed;
  for (const NodeIndex node : natives) {
    if (graph.detachedness[node] != Detachedness::detached) continue;
    StringIndex& name = graph.node_names[node];
    const auto [entry, is_new] = prefixed.try_emplace(name);
    if (is_new) {
      entry->second =
          graph.strings.add(std::string(v8::kDetachedPrefix).append(graph.strings.exact(name)));
    }
    name = entry->second;
  }
}

}  // namespace

void spread_detachedness(Graph& graph, Task& task) {
  const std::vector<NodeIndex> natives = native_nodes(graph);
  if (graph.has_detachedness_field) {
    spread(graph, natives, Detachedness::attached, task);
    spread(graph, natives, Detachedness::detached, task);
    prefix_detached_names(graph, natives);
    return;
  }
  for (const NodeIndex node : natives) {
    if (graph.name(node).starts_with(v8::kDetachedPrefix)) {
      graph.detachedness[node] = Detachedness::detached;
    }
  }
}

}  // namespace heapsnap
