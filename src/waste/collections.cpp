// Objects whose stores are larger than their contents need.
#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <vector>

#include "analysis/values/object_reader.hpp"
#include "analysis/values/primitives.hpp"
#include "engines/v8_names.hpp"
#include "waste/finders.hpp"

namespace heapsnap {
namespace {

constexpr Remedy kCreateLazily{WasteKind::empty_collections,
                               "Create it when the first item comes, or share one empty one."};
constexpr Remedy kTrimArray{
    WasteKind::sparse_arrays,
    "Most of its slots are unused: let it grow with push(), or slice() it."};
constexpr Remedy kUseMap{WasteKind::sparse_arrays,
                         "Most of its slots are empty: keep the items in a Map, by their index."};
constexpr Remedy kFillInOrder{
    WasteKind::sparse_arrays,
    "It became a hash table, though it has few holes: fill it in order, from index 0."};
constexpr Remedy kAvoidDelete{
    WasteKind::dictionary_objects,
    "Each has a hash table of its own: avoid delete and Object.create(null), and set all fields "
    "in the constructor."};

template <class Visit>
void for_each_object(const Graph& graph, Task& task, const WasteLedger& ledger,
                     const Visit& visit) {
  for (const NodeIndex node : graph.nodes()) {
    task.poll(raw(node));
    if (graph.node_types[node] == NodeType::object && ledger.is_free(node)) visit(node);
  }
}

// The hidden classes of the plain arrays that have held something other than numbers.
struct ArrayShapes {
  explicit ArrayShapes(const Graph& graph) {
    for (const NodeIndex node : graph.nodes()) {
      const NodeType type = graph.node_types[node];
      if (type != NodeType::hidden && type != NodeType::native) continue;
      if (!v8::is_native_context(graph.name(node))) continue;
      packed.insert(graph.follow(node, EdgeType::internal, "js_array_packed_elements_map"));
      holey.insert(graph.follow(node, EdgeType::internal, "js_array_holey_elements_map"));
    }
  }

  std::set<NodeIndex> packed;
  std::set<NodeIndex> holey;
};

struct UsedSlots {
  std::uint64_t count = 0;
  std::uint64_t end = 0;
};

// A slot with `null` or `undefined` serves no better than a hole.
UsedSlots count_used_slots(const Graph& graph, NodeIndex node) {
  UsedSlots used;
  for (const EdgeIndex edge : graph.edges(node)) {
    if (graph.edge_types[edge] != EdgeType::element) continue;
    const std::string_view keyword = keyword_of(graph, graph.edge_targets[edge]);
    if (keyword == "null" || keyword == "undefined") continue;
    ++used.count;
    used.end = std::max(used.end, std::uint64_t{graph.edge_names[edge]} + 1);
  }
  return used;
}

void check_elements(ObjectReader& reader, WasteLedger& ledger, NodeIndex node,
                    const ObjectParts& parts, bool is_packed) {
  constexpr std::uint64_t kFewestUnusedSlots = 24;  // more than a first push() leaves
  const Graph& graph = reader.heap().graph();
  const std::uint64_t size = graph.self_sizes[parts.elements];
  if (size < kFewestUnusedSlots * parts.word || !ledger.is_free(parts.elements)) return;
  // Without any item, it is most likely full of numbers. So are the gaps of an array without holes.
  const ElementStore store(graph, node, parts);
  const bool has_gaps = store.known_count < store.known_end ||
                        (store.known_count < store.capacity && !store.has_spare_room());
  if (store.known_count == 0 || (is_packed && has_gaps && !reader.has_numbers())) return;

  const UsedSlots used = count_used_slots(graph, node);
  const TableLayout map{std::max(TableLayout::kLeastCapacity, std::bit_ceil(used.count)), true};
  const std::uint64_t as_map = map.size(parts.word);
  const std::uint64_t as_array = (kStoreHeaderWords + used.end) * parts.word;
  const std::uint64_t needed = std::min(as_map, as_array);
  if (size < 2 * needed + kFewestUnusedSlots * parts.word || (store.is_hashed && as_map < as_array))
    return;
  const Remedy& remedy = store.is_hashed ? kFillInOrder : as_map < as_array ? kUseMap : kTrimArray;
  const bool is_certain = store.known_count == store.capacity || reader.has_numbers();
  ledger.record(remedy, is_certain, node, ledger.take(parts.elements) - needed);
}

// A hidden class pays only if several objects have the same few fields.
class DictionaryGroups {
 public:
  explicit DictionaryGroups(const Graph& graph) : graph_(graph) {}

  void add(NodeIndex node, const ObjectParts& parts) {
    constexpr std::size_t kMostFields = 128;
    std::vector<NodeIndex> keys = dictionary_keys(graph_, parts).keys;
    const std::uint64_t needed = keys.size() * parts.word;
    if (keys.empty() || keys.size() > kMostFields) return;
    if (graph_.self_sizes[parts.properties] <= needed) return;
    std::ranges::sort(keys);
    groups_[std::move(keys)].push_back({node, parts.properties, needed});
  }

  void record(WasteLedger& ledger) const {
    constexpr std::size_t kFewestObjects = 8;
    for (const auto& [keys, members] : groups_) {
      if (members.size() < kFewestObjects) continue;
      for (const auto& [node, store, needed] : members) {
        if (ledger.is_free(store))
          ledger.record(kAvoidDelete, true, node, ledger.take(store) - needed);
      }
    }
  }

 private:
  struct Member {
    NodeIndex node;
    NodeIndex store;
    std::uint64_t needed;
  };

  const Graph& graph_;
  std::map<std::vector<NodeIndex>, std::vector<Member>> groups_;
};

bool has_members(const Graph& graph, NodeIndex node) {
  return std::ranges::any_of(graph.edges(node), [&](EdgeIndex edge) {
    const EdgeType type = graph.edge_types[edge];
    return type == EdgeType::element ||
           (type == EdgeType::property && graph.edge_text(edge) != v8::kPrototypeEdge);
  });
}

bool looks_empty(const Graph& graph, NodeIndex table, bool is_weak) {
  if (is_weak) {
    return std::ranges::all_of(
        graph.edges(table), [&](EdgeIndex edge) { return graph.edge_text(edge) == v8::kMapEdge; });
  }
  const std::optional<TableLayout> layout = TableLayout::of_size(graph.self_sizes[table]);
  return layout && layout->capacity == TableLayout::kLeastCapacity &&
         table_entries(graph, table, *layout).empty();
}

}  // namespace

void find_oversized_stores(const Heap& heap, Task& task, WasteLedger& ledger) {
  const Graph& graph = heap.graph();
  const ArrayShapes shapes(graph);
  ObjectReader reader(heap, task);
  DictionaryGroups dictionaries(graph);
  for_each_object(graph, task, ledger, [&](NodeIndex node) {
    const ObjectParts parts(graph, node);
    if (parts.shape == kNoNode) return;
    if (parts.elements != kNoNode)
      check_elements(reader, ledger, node, parts, shapes.packed.contains(parts.shape));
    // V8 keeps a prototype as a dictionary until it is used, and that has a `constructor`.
    if (is_dictionary(graph, parts) &&
        graph.follow(node, EdgeType::property, "constructor") == kNoNode) {
      dictionaries.add(node, parts);
    }
  });
  dictionaries.record(ledger);
}

void find_empty_collections(const Heap& heap, Task& task, WasteLedger& ledger) {
  static constexpr std::string_view kTableClasses[] = {"Map", "Set", "WeakMap", "WeakSet"};
  const Graph& graph = heap.graph();
  const PathTree& paths = heap.path_tree(task);
  const ArrayShapes shapes(graph);
  ObjectReader reader(heap, task);
  for_each_object(graph, task, ledger, [&](NodeIndex node) {
    const std::string_view name = graph.name(node);
    const bool is_table = v8::is_among(name, kTableClasses);
    const bool is_weak = name.starts_with("Weak");
    if (!is_table && name != v8::kArray && name != v8::kPlainObject) return;
    if (has_members(graph, node)) return;
    const ObjectParts parts(graph, node);
    if (parts.shape == kNoNode || parts.has_others || is_table != (parts.table != kNoNode)) return;
    const bool is_drained = parts.elements != kNoNode && (shapes.packed.contains(parts.shape) ||
                                                          shapes.holey.contains(parts.shape));
    if (parts.elements != kNoNode && !is_drained) return;
    // The engine's own, such as prototypes, are not for the program to drop.
    if (graph.node_types[paths.parent(node)] == NodeType::closure) return;
    const bool has_fields = is_dictionary(graph, parts)
                                ? !dictionary_keys(graph, parts).keys.empty()
                                : !reader.keys_of_shape(parts.shape).keys.empty() ||
                                      !reader.keys_of_shape(parts.shape).is_readable;
    if (has_fields || (is_table && !looks_empty(graph, parts.table, is_weak))) return;
    // An array may have been full of small integers all along, unless it has just the room that a
    // first push() gives.
    const bool is_sure_of_items = !is_drained || reader.has_numbers();
    if (!is_sure_of_items &&
        ElementStore(graph, node, parts).capacity != ElementStore::kFirstGrowth)
      return;
    std::uint64_t size = 0;
    for (const NodeIndex part : {node, parts.table, parts.properties, parts.elements})
      size += ledger.take(part);
    // A table of a few small integers looks the same as an empty one.
    ledger.record(kCreateLazily, is_table ? is_weak : is_sure_of_items, node, size);
  });
}

}  // namespace heapsnap
