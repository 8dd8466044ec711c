#include "analysis/values/object_reader.hpp"

#include <algorithm>

#include "analysis/values/primitives.hpp"
#include "base/js_strings.hpp"
#include "engines/producers.hpp"
#include "engines/v8_names.hpp"

namespace heapsnap {
namespace {

constexpr std::size_t kManyEdges = 64;

// No file has a date's time, a promise's state or a buffer's bytes.
constexpr std::string_view kSealedClasses[] = {"Date",    "Promise", "String", "Number",
                                               "Boolean", "BigInt",  "WeakRef"};

bool has_unwritten_state(const Graph& graph, NodeIndex node) {
  const std::string_view name = graph.name(node);
  return v8::is_among(name, kSealedClasses) || name.ends_with("ArrayBuffer") ||
         graph.follow(node, EdgeType::internal, "buffer") != kNoNode;
}

bool is_field_edge(const Graph& graph, EdgeIndex edge) {
  const EdgeType type = graph.edge_types[edge];
  if (type != EdgeType::property && type != EdgeType::context) return false;
  const std::string_view name = graph.edge_text(edge);
  return name != v8::kPrototypeEdge && name != v8::kNamelessSymbolEdge;
}

// V8 follows an accessor with an edge to each of its functions.
bool is_accessor_half(std::string_view name, std::string_view accessor) {
  return (name.starts_with("get ") || name.starts_with("set ")) && name.substr(4) == accessor;
}

std::optional<std::uint32_t> array_index(std::string_view name) {
  const std::optional<std::int64_t> number = leading_integer(name);
  if (!number || *number < 0 || *number >= 0xFFFFFFFF || std::to_string(*number) != name)
    return std::nullopt;
  return static_cast<std::uint32_t>(*number);
}

// Bun writes `Array (3)`.
std::optional<std::int64_t> length_in_name(std::string_view name) {
  constexpr std::string_view kOpening = "Array (";
  return name.starts_with(kOpening) ? leading_integer(name.substr(kOpening.size())) : std::nullopt;
}

std::vector<TableEntry> weak_entries(const Heap& heap, Task& task, NodeIndex table) {
  std::vector<TableEntry> entries;
  for (const EdgeIndex edge : heap.graph().edges(table)) {
    if (const std::optional<v8::PairName> pair = heap.weak_map_pairs(task).pair(edge)) {
      const std::span<const NodeIndex> keys = heap.id_index(task).find(pair->key_id);
      entries.push_back(
          {entries.size(), keys.empty() ? kNoNode : keys[0], heap.graph().edge_targets[edge]});
    }
  }
  return entries;
}

}  // namespace

std::optional<std::vector<TableEntry>> collection_entries(const Heap& heap, Task& task,
                                                          NodeIndex node) {
  const Graph& graph = heap.graph();
  const NodeIndex table = graph.follow(node, EdgeType::internal, v8::kTableEdge);
  if (table == kNoNode) return std::nullopt;
  std::vector<TableEntry> entries = weak_entries(heap, task, table);
  if (!entries.empty() || graph.name(node).starts_with("Weak")) return entries;
  const std::optional<TableLayout> layout = TableLayout::of_size(graph.self_sizes[table]);
  return layout ? std::optional(table_entries(graph, table, *layout)) : std::nullopt;
}

NodeIndex ObjectReader::unwrap(NodeIndex node) const {
  const NodeType type = graph_.node_types[node];
  if (type != NodeType::hidden && type != NodeType::native) return node;
  const std::string_view name = graph_.name(node);
  if (!v8::is_among(name, v8::kValueWrappers)) return node;
  for (const EdgeIndex edge : graph_.edges(node)) {
    const NodeIndex target = graph_.edge_targets[edge];
    const NodeType inner = graph_.node_types[target];
    const bool is_engines = inner == NodeType::array || inner == NodeType::code ||
                            graph_.edge_text(edge) == v8::kMapEdge;
    if (name == v8::kPropertyCell ? graph_.edge_text(edge) == v8::kValueEdge : !is_engines)
      return target;
  }
  return kNoNode;
}

Value::Kind ObjectReader::kind(NodeIndex node) {
  if (graph_.edges(node).size() < kManyEdges) return find_kind(node);
  const auto [entry, is_new] = kinds_.try_emplace(node);
  if (is_new) entry->second = find_kind(node);
  return entry->second;
}

Value::Kind ObjectReader::find_kind(NodeIndex node) {
  using enum Value::Kind;
  const NodeType type = graph_.node_types[node];
  const std::string_view name = graph_.name(node);
  if (type == NodeType::array && length_in_name(name)) return array;
  if (type != NodeType::object && type != NodeType::native) return opaque;
  if (name.starts_with(v8::kSystemPrefix)) return v8::is_context(name) ? object : opaque;
  if (name == v8::kArray) return array;
  const ObjectParts parts(graph_, node);
  if (parts.shape == kNoNode || parts.table != kNoNode) {
    if (name == "Map" || name == "WeakMap") return map;
    if (name == "Set" || name == "WeakSet") return set;
  }
  if (parts.table != kNoNode) {
    const std::optional<TableLayout> layout = TableLayout::of_size(graph_.self_sizes[parts.table]);
    return layout && !layout->is_map ? set : map;
  }
  const bool is_subclass = parts.shape != kNoNode && keys_of_shape(parts.shape).is_array;
  return is_subclass && name != "String" ? array : object;
}

std::string_view ObjectReader::class_name(NodeIndex node) const {
  const std::string_view name = graph_.name(node);
  if (length_in_name(name)) return v8::kArray;
  if (v8::is_context(name)) return "Scope";
  // Hermes lists a plain object's fields in its name.
  return name.starts_with("Object(") ? v8::kPlainObject : name;
}

const FieldKeys& ObjectReader::keys_of_shape(NodeIndex shape) {
  const auto [entry, is_new] = shapes_.try_emplace(shape);
  if (is_new) entry->second = shape_keys(graph_, shape);
  return entry->second;
}

bool ObjectReader::has_numbers() {
  if (!has_numbers_) has_numbers_ = has_number_values(graph_);
  return *has_numbers_;
}

ObjectContents ObjectReader::contents(NodeIndex node) {
  const ObjectParts parts(graph_, node);
  const Value::Kind form = kind(node);
  ObjectContents contents;
  read_fields(node, parts, contents);
  read_items(node, parts, contents);
  if (form == Value::Kind::map || form == Value::Kind::set) read_entries(node, parts, contents);
  if (form == Value::Kind::object) {
    contents.is_incomplete |=
        producer_of(graph_) != Producer::other || graph_.node_types[node] == NodeType::native ||
        has_unwritten_state(graph_, node) || (v8::is_context(graph_.name(node)) && !has_numbers());
  }
  return contents;
}

void ObjectReader::read_fields(NodeIndex node, const ObjectParts& parts, ObjectContents& contents) {
  std::vector<NamedValue> written;
  std::optional<std::string_view> accessor;
  for (const EdgeIndex edge : graph_.edges(node)) {
    const std::string_view name = graph_.edge_text(edge);
    if (!is_field_edge(graph_, edge) || (accessor && is_accessor_half(name, *accessor))) continue;
    written.push_back({std::string(name), graph_.edge_targets[edge]});
    if (graph_.name(written.back().node) == v8::kAccessorPair) accessor = name;
  }
  if (parts.shape == kNoNode) {
    contents.fields = std::move(written);
    return;
  }

  // The keys give the order, and the fields whose numbers were not written.
  const FieldKeys listed =
      is_dictionary(graph_, parts) ? dictionary_keys(graph_, parts) : keys_of_shape(parts.shape);
  contents.is_incomplete = !listed.is_readable && kind(node) == Value::Kind::object;
  std::unordered_multimap<std::string_view, NodeIndex> unplaced;
  for (const NamedValue& field : written) unplaced.emplace(field.name, field.node);
  for (const NodeIndex key : listed.keys) {
    std::string name = key_name(graph_, key);
    const auto found = unplaced.find(name);
    if (found != unplaced.end()) {
      contents.fields.push_back({std::move(name), found->second});
      unplaced.erase(found);
    } else if (name != v8::kNamelessSymbolEdge && name != v8::kPrototypeEdge) {
      contents.fields.push_back({std::move(name), kNoNode});
    }
  }
  for (const NamedValue& field : written) {
    if (unplaced.contains(field.name)) contents.fields.push_back(field);
  }
}

void ObjectReader::read_items(NodeIndex node, const ObjectParts& parts, ObjectContents& contents) {
  // A browser's own objects number their references, which are no items.
  if (graph_.node_types[node] == NodeType::native) return;
  for (const EdgeIndex edge : graph_.edges(node)) {
    if (graph_.edge_types[edge] == EdgeType::element)
      contents.items.push_back({graph_.edge_names[edge], graph_.edge_targets[edge]});
  }
  std::ranges::stable_sort(contents.items, {}, &ObjectContents::Item::index);
  const ElementStore store(graph_, node, parts);
  contents.end = store.known_end;

  if (parts.shape != kNoNode) {
    if (store.capacity == 0) return;
    // V8 writes no length, and nothing of an array that has only numbers.
    contents.gaps_are_holes = store.known_count != 0 && has_numbers();
    if (contents.gaps_are_holes) return;
    if (kind(node) != Value::Kind::array) {
      contents.is_incomplete |= !has_unwritten_state(graph_, node);
    } else if (store.capacity < ElementStore::kFirstGrowth && !store.is_hashed) {
      contents.end = store.capacity;
    } else {
      contents.is_incomplete = store.is_hashed || !store.has_spare_room();
    }
  } else if (kind(node) == Value::Kind::array) {
    std::optional<std::int64_t> length = length_in_name(graph_.name(node));
    // Hermes has it as a field.
    const auto field = std::ranges::find(contents.fields, "length", &NamedValue::name);
    if (field != contents.fields.end()) {
      length = leading_integer(graph_.name(field->node));
      contents.fields.erase(field);
    }
    if (length > 0) contents.end = std::max(contents.end, static_cast<std::uint64_t>(*length));
    contents.is_incomplete = !length && producer_of(graph_) != Producer::other;
  }
}

void ObjectReader::read_entries(NodeIndex node, const ObjectParts& parts,
                                ObjectContents& contents) {
  std::optional<std::vector<TableEntry>> entries = collection_entries(heap_, task_, node);
  contents.is_incomplete = !entries;
  if (!entries) return;
  contents.entries = std::move(*entries);
  if (graph_.name(node).starts_with("Weak")) {
    contents.is_incomplete = kind(node) == Value::Kind::map && !has_numbers();
    return;
  }
  // An entry without a side to show leaves a gap, or a table that grew for no visible reason.
  const std::uint64_t count = contents.entries.size();
  const std::optional<TableLayout> layout = TableLayout::of_size(graph_.self_sizes[parts.table]);
  contents.is_incomplete =
      count == 0 || contents.entries.back().position >= count ||
      (layout && layout->capacity > TableLayout::kLeastCapacity && 2 * count <= layout->capacity);
}

std::optional<NodeIndex> ObjectReader::member(NodeIndex node, std::string_view name) {
  if (graph_.edges(node).size() >= kManyEdges) return indexed_member(node, name);
  const std::optional<std::uint32_t> index = array_index(name);
  for (const EdgeIndex edge : graph_.edges(node)) {
    const EdgeType type = graph_.edge_types[edge];
    const bool is_named = type == EdgeType::property || type == EdgeType::context;
    if (is_named ? graph_.edge_text(edge) == name
                 : type == EdgeType::element && graph_.edge_names[edge] == index) {
      return graph_.edge_targets[edge];
    }
  }
  return unwritten_member(node, name);
}

std::optional<NodeIndex> ObjectReader::unwritten_member(NodeIndex node, std::string_view name) {
  if (graph_.node_types[node] != NodeType::object) return std::nullopt;
  const ObjectParts parts(graph_, node);
  if (parts.shape == kNoNode) return std::nullopt;
  const bool has_own_keys = is_dictionary(graph_, parts);
  // A large dictionary of numbers has few edges of its own, but is as slow to search.
  if (has_own_keys && graph_.edges(parts.properties).size() >= kManyEdges)
    return indexed_member(node, name);
  const FieldKeys own = has_own_keys ? dictionary_keys(graph_, parts) : FieldKeys{};
  const FieldKeys& listed = has_own_keys ? own : keys_of_shape(parts.shape);
  const auto is_named = [&](NodeIndex key) {
    return graph_.node_types[key] == NodeType::string ? graph_.name(key) == name
                                                      : key_name(graph_, key) == name;
  };
  const bool is_listed =
      (listed.is_array && name == "length") || std::ranges::any_of(listed.keys, is_named);
  return is_listed ? std::optional(kNoNode) : std::nullopt;
}

std::optional<NodeIndex> ObjectReader::indexed_member(NodeIndex node, std::string_view name) {
  const auto [entry, is_new] = members_.try_emplace(node);
  Members& members = entry->second;
  if (is_new) {
    ObjectContents all = contents(node);
    for (NamedValue& field : all.fields) members.emplace(std::move(field.name), field.node);
    for (const auto& [index, item] : all.items) members.emplace(std::to_string(index), item);
    if (kind(node) == Value::Kind::array) members.emplace("length", kNoNode);
  }
  const auto found = members.find(std::string(name));
  return found == members.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace heapsnap
