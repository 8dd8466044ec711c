#include "analysis/query/pinned_strings.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "analysis/values/primitives.hpp"
#include "graph/bit_set.hpp"

namespace heapsnap {
namespace {

constexpr std::uint64_t kSmallestPinnedString = 1024;

std::optional<std::uint64_t> length_of(const Graph& graph, NodeIndex string) {
  const std::optional<std::int64_t> length = integer_attribute(graph, string, "length");
  if (!length) return std::nullopt;
  return static_cast<std::uint64_t>(std::clamp<std::int64_t>(*length, 0, INT32_MAX));
}

// Where the file gives lengths, slices that use half of the string are no waste.
bool is_mostly_used(const Graph& graph, const PinnedString& pinned) {
  return pinned.used_length.value_or(0) != 0 &&
         2 * *pinned.used_length >= length_of(graph, pinned.parent).value_or(0);
}

}  // namespace

std::vector<PinnedString> find_pinned_strings(const Graph& graph, Task& task) {
  std::map<NodeIndex, std::vector<NodeIndex>> slices_by_parent;
  NodeSet parents(graph.node_count());
  for (const NodeIndex node : graph.nodes()) {
    if (graph.node_types[node] != NodeType::sliced_string) continue;
    const NodeIndex parent = graph.follow(node, EdgeType::internal, "parent");
    if (parent == kNoNode || size_with_data(graph, parent) < kSmallestPinnedString) continue;
    slices_by_parent[parent].push_back(node);
    parents.insert(parent);
  }
  if (slices_by_parent.empty()) return {};
  for (const NodeIndex node : graph.nodes()) {
    task.poll(raw(node));
    const NodeType type = graph.node_types[node];
    // V8's tables of strings are listed as roots, but keep nothing alive.
    if (type == NodeType::sliced_string ||
        (type == NodeType::synthetic && graph.name(node).ends_with(" strings)"))) {
      continue;
    }
    for (const EdgeIndex edge : graph.edges(node)) {
      if (graph.edge_types[edge] != EdgeType::weak) parents.erase(graph.edge_targets[edge]);
    }
  }
  std::vector<PinnedString> result;
  for (auto& [parent, slices] : slices_by_parent) {
    if (!parents.contains(parent)) continue;
    PinnedString pinned{parent, std::move(slices), std::nullopt};
    for (const NodeIndex slice : pinned.slices) {
      if (const std::optional<std::uint64_t> length = length_of(graph, slice))
        pinned.used_length = pinned.used_length.value_or(0) + *length;
    }
    if (!is_mostly_used(graph, pinned)) result.push_back(std::move(pinned));
  }
  return result;
}

}  // namespace heapsnap
