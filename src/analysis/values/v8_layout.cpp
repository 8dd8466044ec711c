#include "analysis/values/v8_layout.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <limits>
#include <unordered_set>

#include "engines/v8_names.hpp"

namespace heapsnap {
namespace {

constexpr std::uint64_t kTableCounters = 3;
// In descriptors and dictionaries: a key, its details and its value.
constexpr std::uint64_t kFieldEntryWidth = 3;

// A key, a Map's value, and a link.
constexpr std::uint64_t entry_width(bool is_map) { return is_map ? 3 : 2; }

// V8 names the edges of its arrays by their slots, in decimal.
std::optional<std::uint64_t> slot_of(const Graph& graph, EdgeIndex edge) {
  if (graph.edge_types[edge] == EdgeType::element) return graph.edge_names[edge];
  const std::string_view text = graph.edge_text(edge);
  std::uint64_t slot = 0;
  const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), slot);
  if (status != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return slot;
}

std::uint64_t slot_count(const Graph& graph, NodeIndex store, std::uint64_t word) {
  return std::max(graph.self_sizes[store] / word, kStoreHeaderWords) - kStoreHeaderWords;
}

bool is_field_key(const Graph& graph, NodeIndex node) {
  const NodeType type = graph.node_types[node];
  return type == NodeType::string || type == NodeType::symbol ||
         graph.name(node) == v8::kPrivateSymbol;
}

struct Heir {
  NodeIndex shape = kNoNode;
  NodeIndex key = kNoNode;  // of the transition, unless it is the only one
};

// The hidden class that follows `shape`, and has the same descriptors.
Heir heir_of(const Graph& graph, NodeIndex shape, NodeIndex descriptors) {
  const auto shares = [&](NodeIndex heir) {
    return heir != kNoNode && graph.follow(heir, EdgeType::internal, "descriptors") == descriptors;
  };
  const NodeIndex only = graph.follow(shape, EdgeType::weak, "transition");
  if (shares(only)) return {only};
  const NodeIndex several = graph.follow(shape, EdgeType::internal, "transitions");
  if (several == kNoNode) return {};
  NodeIndex before = kNoNode;
  for (const EdgeIndex edge : graph.edges(several)) {
    const NodeIndex target = graph.edge_targets[edge];
    if (graph.edge_types[edge] == EdgeType::weak && shares(target)) return {target, before};
    before = target;
  }
  return {};
}

using PlacedKeys = std::vector<std::pair<std::uint64_t, NodeIndex>>;

// A line of hidden classes shares one list of descriptors, whose tail is the later ones' alone.
std::size_t count_heirs_fields(const Graph& graph, NodeIndex shape, NodeIndex descriptors,
                               const PlacedKeys& keys) {
  constexpr int kLongestLine = 1024;
  std::size_t count = 0;
  Heir heir{shape};
  for (int step = 0; step < kLongestLine; ++step) {
    heir = heir_of(graph, heir.shape, descriptors);
    if (heir.shape == kNoNode) break;
    // A change in the kind of elements has a private symbol for its key, and adds no field.
    const bool adds_none =
        heir.key != kNoNode && graph.name(heir.key) == v8::kPrivateSymbol &&
        std::ranges::find(keys, heir.key, &PlacedKeys::value_type::second) == keys.end();
    if (!adds_none) ++count;
  }
  return count;
}

}  // namespace

ObjectParts::ObjectParts(const Graph& graph, NodeIndex object) {
  for (const EdgeIndex edge : graph.edges(object)) {
    if (graph.edge_types[edge] != EdgeType::internal) continue;
    const std::string_view name = graph.edge_text(edge);
    const NodeIndex target = graph.edge_targets[edge];
    if (name == v8::kMapEdge && graph.name(target).starts_with(v8::kMap)) {
      shape = target;
    } else if (name == "properties") {
      properties = target;
    } else if (name == v8::kElementsEdge) {
      elements = target;
    } else if (name == v8::kTableEdge) {
      table = target;
    } else {
      has_others = true;
    }
  }
  constexpr std::uint64_t kLargestCompressedShape = 48;
  const std::uint64_t shape_size = shape == kNoNode ? 0 : graph.self_sizes[shape];
  if (shape_size != 0 && shape_size <= kLargestCompressedShape) word = 4;
}

FieldKeys shape_keys(const Graph& graph, NodeIndex shape) {
  const NodeIndex descriptors = graph.follow(shape, EdgeType::internal, "descriptors");
  if (descriptors == kNoNode) return {};
  if (graph.follow(descriptors, EdgeType::internal, "enum_cache") == kNoNode)
    return {.keys = {}, .is_readable = false};

  PlacedKeys keys;
  std::unordered_set<std::uint64_t> built_in;
  for (const EdgeIndex edge : graph.edges(descriptors)) {
    const std::optional<std::uint64_t> slot = slot_of(graph, edge);
    const NodeIndex target = graph.edge_targets[edge];
    if (!slot) continue;
    if (*slot % kFieldEntryWidth == 0) keys.emplace_back(*slot / kFieldEntryWidth, target);
    if (graph.name(target) == v8::kAccessorInfo) built_in.insert(*slot / kFieldEntryWidth);
  }
  std::ranges::sort(keys);
  keys.resize(keys.size() -
              std::min(keys.size(), count_heirs_fields(graph, shape, descriptors, keys)));

  FieldKeys result;
  for (const auto& [position, key] : keys) {
    if (!built_in.contains(position)) {
      result.keys.push_back(key);
    } else if (position == 0 && graph.name(key) == "length") {
      result.is_array = true;
    }
  }
  return result;
}

bool is_dictionary(const Graph& graph, const ObjectParts& parts) {
  return parts.shape != kNoNode && parts.properties != kNoNode &&
         graph.node_types[parts.properties] == NodeType::array &&
         graph.follow(parts.shape, EdgeType::internal, "descriptors") == kNoNode;
}

FieldKeys dictionary_keys(const Graph& graph, const ObjectParts& parts) {
  // The entries start after a prefix whose length depends on the version, and fill the rest.
  const std::uint64_t phase = slot_count(graph, parts.properties, parts.word) % kFieldEntryWidth;
  FieldKeys result;
  for (const EdgeIndex edge : graph.edges(parts.properties)) {
    const std::optional<std::uint64_t> slot = slot_of(graph, edge);
    const NodeIndex target = graph.edge_targets[edge];
    if (!slot) continue;
    if (*slot % kFieldEntryWidth == phase && is_field_key(graph, target)) {
      result.keys.push_back(target);
    } else if (!result.keys.empty() && graph.name(target) == v8::kAccessorInfo) {
      result.keys.pop_back();
    }
  }
  return result;
}

std::string key_name(const Graph& graph, NodeIndex key) {
  if (graph.node_types[key] == NodeType::string) return std::string(graph.name(key));
  const NodeIndex description = graph.follow(key, EdgeType::internal, "name");
  if (description == kNoNode) return std::string(v8::kNamelessSymbolEdge);
  const std::string name(graph.name(description));
  return graph.name(key) == v8::kPrivateSymbol && name.starts_with('#') ? name
                                                                        : "<symbol " + name + ">";
}

ElementStore::ElementStore(const Graph& graph, NodeIndex object, const ObjectParts& parts) {
  std::uint64_t known_start = std::numeric_limits<std::uint64_t>::max();
  for (const EdgeIndex edge : graph.edges(object)) {
    if (graph.edge_types[edge] != EdgeType::element) continue;
    ++known_count;
    known_start = std::min<std::uint64_t>(known_start, graph.edge_names[edge]);
    known_end = std::max(known_end, std::uint64_t{graph.edge_names[edge]} + 1);
  }
  if (parts.elements == kNoNode || parts.shape == kNoNode) return;
  capacity = slot_count(graph, parts.elements, parts.word);
  const NodeIndex kind = graph.follow(parts.shape, EdgeType::internal, "elements_kind_name");
  if (kind != kNoNode && graph.name(kind).ends_with("DOUBLE_ELEMENTS"))
    capacity = capacity * parts.word / sizeof(double);
  // A plain store has each item in the slot of its index. A dictionary starts with counters.
  is_hashed = known_end > capacity;
  for (const EdgeIndex edge : graph.edges(parts.elements)) {
    const std::optional<std::uint64_t> slot = slot_of(graph, edge);
    is_hashed |= known_count != 0 && slot && (*slot < known_start || *slot >= known_end);
  }
}

bool ElementStore::has_spare_room() const {
  return known_end != 0 && capacity >= kFirstGrowth &&
         capacity <= known_end + known_end / 2 + kFirstGrowth;
}

std::optional<TableLayout> TableLayout::of_size(std::uint64_t size) {
  for (const std::uint64_t word : {8U, 4U}) {
    for (const bool is_map : {true, false}) {
      // The entries take between half and all of the room.
      const TableLayout layout{std::bit_floor(size / word / entry_width(is_map)), is_map};
      for (const TableLayout guess : {layout, TableLayout{layout.capacity / 2, is_map}}) {
        if (guess.capacity >= 2 && guess.size(word) == size) return guess;
      }
    }
  }
  return std::nullopt;
}

std::uint64_t TableLayout::size(std::uint64_t word) const {
  return (kStoreHeaderWords + kTableCounters + capacity / 2 + capacity * entry_width(is_map)) *
         word;
}

std::vector<TableEntry> table_entries(const Graph& graph, NodeIndex table, TableLayout layout) {
  const std::uint64_t first_slot = kTableCounters + layout.capacity / 2;
  const std::uint64_t width = entry_width(layout.is_map);
  std::vector<std::pair<std::uint64_t, NodeIndex>> slots;
  for (const EdgeIndex edge : graph.edges(table)) {
    const std::uint64_t slot = graph.edge_types[edge] == EdgeType::hidden
                                   ? graph.edge_names[edge]
                                   : slot_of(graph, edge).value_or(0);
    const NodeIndex target = graph.edge_targets[edge];
    if (slot < first_slot || (slot - first_slot) % width == width - 1) continue;
    const bool is_deleted =
        graph.node_types[target] != NodeType::string && v8::is_hole(graph.name(target));
    if (!is_deleted) slots.emplace_back(slot - first_slot, target);
  }
  if (!std::ranges::is_sorted(slots)) std::ranges::sort(slots);
  std::vector<TableEntry> entries;
  for (const auto& [slot, target] : slots) {
    if (entries.empty() || entries.back().position != slot / width)
      entries.push_back({slot / width});
    (slot % width == 0 ? entries.back().key : entries.back().value) = target;
  }
  return entries;
}

}  // namespace heapsnap
