#include "analysis/query/native_contexts.hpp"

#include <unordered_map>

#include "engines/v8_names.hpp"
#include "graph/bit_set.hpp"
#include "graph/sweep.hpp"

namespace heapsnap {
namespace {

class ContextPinner {
 public:
  ContextPinner(const Graph& graph, const std::vector<NodeIndex>& contexts) : graph_(graph) {
    for (const NodeIndex context : contexts) {
      numbers_.emplace(context, static_cast<std::uint32_t>(numbers_.size() + 1));
    }
  }

  std::uint32_t owner_of(NodeIndex node) {
    if (const auto own = numbers_.find(node); own != numbers_.end()) return own->second;
    const NodeIndex map = graph_.follow(node, EdgeType::internal, v8::kMapEdge);
    if (map == kNoNode) return ContextAttribution::kNone;
    const auto [entry, is_new] = owners_by_map_.try_emplace(map);
    if (is_new) entry->second = owner_by_map(map);
    return entry->second;
  }

 private:
  std::uint32_t owner_by_map(NodeIndex map) const {
    const NodeIndex meta_map = graph_.follow(map, EdgeType::internal, v8::kMapEdge);
    if (meta_map == kNoNode) return ContextAttribution::kNone;
    for (const EdgeIndex edge : graph_.edges(meta_map)) {
      if (graph_.edge_types[edge] != EdgeType::internal ||
          graph_.edge_text(edge) != "native_context")
        continue;
      if (const auto found = numbers_.find(graph_.edge_targets[edge]); found != numbers_.end()) {
        return found->second;
      }
    }
    return ContextAttribution::kNone;
  }

  const Graph& graph_;
  std::unordered_map<NodeIndex, std::uint32_t> numbers_;
  std::unordered_map<NodeIndex, std::uint32_t> owners_by_map_;
};

}  // namespace

ContextAttribution attribute_native_contexts(const Graph& graph, Task& task) {
  ContextAttribution result{{}, NodeColumn<std::uint32_t>(graph.node_count())};
  for (const NodeIndex node : graph.nodes()) {
    if (v8::is_native_context(graph.name(node))) result.contexts.push_back(node);
  }
  ContextPinner pinner(graph, result.contexts);
  NodeSet pinned(graph.node_count());
  Sweep changed(graph.node_count());
  for (const NodeIndex node : graph.nodes()) {
    task.poll(raw(node));
    result.owners[node] = pinner.owner_of(node);
    if (result.owners[node] == ContextAttribution::kNone) continue;
    pinned.insert(node);
    changed.add(node);
  }
  changed.drain(task, [&](NodeIndex node) {
    for (const EdgeIndex edge : graph.edges(node)) {
      const EdgeType type = graph.edge_types[edge];
      const NodeIndex child = graph.edge_targets[edge];
      if (type == EdgeType::weak || type == EdgeType::shortcut || pinned.contains(child)) continue;
      std::uint32_t& owner = result.owners[child];
      if (owner == result.owners[node] || owner == ContextAttribution::kShared) continue;
      owner =
          owner == ContextAttribution::kNone ? result.owners[node] : ContextAttribution::kShared;
      changed.add(child);
    }
  });
  return result;
}

}  // namespace heapsnap
