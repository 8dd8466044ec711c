#include "analysis/query/contents.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <unordered_set>

#include "base/text.hpp"
#include "engines/v8_names.hpp"

namespace heapsnap {
namespace {

using Entries = std::vector<std::pair<NodeIndex, NodeIndex>>;

// An ordered hash table has three counters, a power of two of buckets, and then room for twice as
// many entries: a key, a Map's value, and a link. Only the table's size gives the layout away.
struct TableLayout {
  std::int64_t first_slot;
  std::int64_t entry_width;
};

std::optional<TableLayout> table_layout(std::uint64_t size) {
  constexpr std::uint64_t kHeaderWords = 2;
  constexpr std::uint64_t kCounters = 3;
  for (const std::uint64_t word : {8U, 4U}) {
    if (size % word != 0 || size / word <= kHeaderWords + kCounters) continue;
    const std::uint64_t slots = size / word - kHeaderWords - kCounters;
    for (const std::uint64_t width : {3U, 2U}) {
      const std::uint64_t buckets = slots / (1 + 2 * width);
      if (buckets * (1 + 2 * width) == slots && std::has_single_bit(buckets)) {
        return TableLayout{static_cast<std::int64_t>(kCounters + buckets),
                           static_cast<std::int64_t>(width)};
      }
    }
  }
  return std::nullopt;
}

Entries ordered_entries(const Graph& graph, NodeIndex table, TableLayout layout) {
  std::map<std::int64_t, std::pair<NodeIndex, NodeIndex>> by_position;
  for (const EdgeIndex edge : graph.edges(table)) {
    const std::int64_t slot =
        leading_integer(graph.edge_name(edge)).value_or(0) - layout.first_slot;
    const NodeIndex target = graph.edge_targets[edge];
    if (slot < 0 || slot % layout.entry_width == layout.entry_width - 1) continue;
    // A deleted entry holds one of the engine's holes.
    const std::string_view name = graph.name(target);
    if (name.starts_with(v8::kSystemPrefix) && name.find("Hole") != std::string_view::npos &&
        graph.node_types[target] != NodeType::string) {
      continue;
    }
    auto& [key, value] =
        by_position.try_emplace(slot / layout.entry_width, kNoNode, kNoNode).first->second;
    (slot % layout.entry_width == 0 ? key : value) = target;
  }
  Entries entries;
  for (const auto& [position, entry] : by_position) entries.push_back(entry);
  return entries;
}

Entries weak_entries(const Heap& heap, Task& task, NodeIndex table) {
  Entries entries;
  for (const EdgeIndex edge : heap.graph().edges(table)) {
    if (const std::optional<v8::PairName> pair = heap.weak_map_pairs(task).pair(edge)) {
      const std::span<const NodeIndex> keys = heap.id_index(task).find(pair->key_id);
      entries.emplace_back(keys.empty() ? kNoNode : keys[0], heap.graph().edge_targets[edge]);
    }
  }
  return entries;
}

}  // namespace

std::optional<std::string> primitive_value(const Heap& heap, Task& task, NodeIndex node) {
  const Graph& graph = heap.graph();
  const NodeType type = graph.node_types[node];
  const std::string_view name = graph.name(node);
  if (type == NodeType::string || type == NodeType::concatenated_string)
    return heap.display_names(task)[node];
  if (type == NodeType::regexp) return std::string(name);
  if (type == NodeType::number || type == NodeType::bigint) {
    const NodeIndex value = graph.follow(node, EdgeType::internal, v8::kValueEdge);
    if (value != kNoNode) return std::string(graph.name(value));
    // Hermes names a number by its value.
    return leading_integer(name) ? std::optional(std::string(name)) : std::nullopt;
  }
  if (type != NodeType::hidden && type != NodeType::native) return std::nullopt;
  constexpr std::string_view kKeywords[] = {"true", "false", "null", "undefined"};
  return v8::is_among(name, kKeywords) ? std::optional(std::string(name)) : std::nullopt;
}

EdgeIndex find_member(const Graph& graph, NodeIndex node, std::string_view name) {
  const std::optional<std::int64_t> number = leading_integer(name);
  const bool is_number = number && std::to_string(*number) == name;
  EdgeIndex found = kNoEdge;
  for (const EdgeIndex edge : graph.edges(node)) {
    const EdgeType type = graph.edge_types[edge];
    const bool matches = Graph::is_indexed(type) ? is_number && graph.edge_names[edge] == *number
                         : type == EdgeType::shortcut ? graph.edge_name(edge) == name
                                                      : graph.edge_text(edge) == name;
    if (!matches) continue;
    if (type == EdgeType::property || type == EdgeType::element || type == EdgeType::context)
      return edge;
    if (found == kNoEdge || graph.edge_types[found] == EdgeType::weak) found = edge;
  }
  return found;
}

std::vector<EdgeIndex> array_items(const Graph& graph, NodeIndex node) {
  std::vector<EdgeIndex> items;
  for (const EdgeIndex edge : graph.edges(node)) {
    if (graph.edge_types[edge] == EdgeType::element) items.push_back(edge);
  }
  std::ranges::stable_sort(items, {}, [&](EdgeIndex edge) { return graph.edge_names[edge]; });
  return items;
}

std::vector<EdgeIndex> visible_variables(const Graph& graph, NodeIndex node) {
  std::vector<EdgeIndex> variables;
  std::unordered_set<std::string_view> names;
  std::unordered_set<NodeIndex> scopes;
  while (node != kNoNode && scopes.insert(node).second) {
    for (const EdgeIndex edge : graph.edges(node)) {
      if (graph.edge_types[edge] == EdgeType::context &&
          names.insert(graph.edge_text(edge)).second) {
        variables.push_back(edge);
      }
    }
    const bool is_function = graph.node_types[node] == NodeType::closure;
    node = graph.follow(node, EdgeType::internal, is_function ? "context" : "previous");
  }
  return variables;
}

std::optional<Entries> collection_entries(const Heap& heap, Task& task, NodeIndex node) {
  const Graph& graph = heap.graph();
  const NodeIndex table = graph.follow(node, EdgeType::internal, v8::kTableEdge);
  if (table == kNoNode) return std::nullopt;
  Entries entries = weak_entries(heap, task, table);
  if (!entries.empty() || graph.name(node).starts_with("Weak")) return entries;
  const std::optional<TableLayout> layout = table_layout(graph.self_sizes[table]);
  return layout ? std::optional(ordered_entries(graph, table, *layout)) : std::nullopt;
}

}  // namespace heapsnap
