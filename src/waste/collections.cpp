// Objects whose stores are larger than their contents need.
#include <algorithm>
#include <bit>
#include <map>
#include <vector>

#include "analysis/values/object_reader.hpp"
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
                         "Most of its slots are holes: keep the items in a Map, by their index."};
constexpr Remedy kFillInOrder{
    WasteKind::sparse_arrays,
    "It became a hash table, though it has few holes: fill it in order, from index 0."};
constexpr Remedy kAvoidDelete{
    WasteKind::dictionary_objects,
    "Each has a hash table of its own: avoid delete and Object.create(null), and set all fields "
    "in the constructor."};

template <class Visit>
void for_each_v8_object(const Graph& graph, Task& task, const WasteLedger& ledger,
                        const Visit& visit) {
  for (const NodeIndex node : graph.nodes()) {
    task.poll(raw(node));
    if (graph.node_types[node] != NodeType::object || !ledger.is_free(node)) continue;
    const ObjectParts parts(graph, node);
    if (parts.shape != kNoNode) visit(node, parts);
  }
}

void check_elements(ObjectReader& reader, WasteLedger& ledger, NodeIndex node,
                    const ObjectParts& parts) {
  constexpr std::uint64_t kFewestUnusedSlots = 24;  // more than a first push() leaves
  constexpr std::uint64_t kStoreHeaderWords = 2;
  const Graph& graph = reader.heap().graph();
  const std::uint64_t size = graph.self_sizes[parts.elements];
  if (size < kFewestUnusedSlots * parts.word || !ledger.is_free(parts.elements)) return;
  // Without any item, it is most likely full of numbers.
  const ElementStore store(graph, node, parts);
  if (store.known_count == 0) return;

  const TableLayout map{std::max(TableLayout::kLeastCapacity, std::bit_ceil(store.known_count)),
                        true};
  const std::uint64_t as_map = map.size(parts.word);
  const std::uint64_t as_array = (kStoreHeaderWords + store.known_end) * parts.word;
  const std::uint64_t needed = std::min(as_map, as_array);
  if (size < 2 * needed + kFewestUnusedSlots * parts.word || (store.is_hashed && as_map < as_array))
    return;
  const Remedy& remedy = store.is_hashed ? kFillInOrder : as_map < as_array ? kUseMap : kTrimArray;
  ledger.record(remedy, reader.has_numbers(), node, ledger.take(parts.elements) - needed);
}

// A hidden class pays only if several objects have the same few fields.
class DictionaryGroups {
 public:
  explicit DictionaryGroups(const Graph& graph) : graph_(graph) {}

  void add(NodeIndex node, const ObjectParts& parts) {
    constexpr std::size_t kMostFields = 128;
    std::vector<NodeIndex> keys = dictionary_keys(graph_, parts).keys;
    const std::uint64_t needed = keys.size() * parts.word;
    if (keys.size() > kMostFields || graph_.self_sizes[parts.properties] <= needed) return;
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

bool looks_empty(const Graph& graph, NodeIndex table) {
  const std::optional<TableLayout> layout = TableLayout::of_size(graph.self_sizes[table]);
  return layout && layout->capacity == TableLayout::kLeastCapacity &&
         table_entries(graph, table, *layout).empty();
}

}  // namespace

void find_oversized_stores(const Heap& heap, Task& task, WasteLedger& ledger) {
  const Graph& graph = heap.graph();
  ObjectReader reader(heap, task);
  DictionaryGroups dictionaries(graph);
  for_each_v8_object(graph, task, ledger, [&](NodeIndex node, const ObjectParts& parts) {
    if (parts.elements != kNoNode) check_elements(reader, ledger, node, parts);
    // V8 keeps a prototype as a dictionary until it is used, and that has a `constructor`.
    if (is_dictionary(graph, parts) &&
        graph.follow(node, EdgeType::property, "constructor") == kNoNode) {
      dictionaries.add(node, parts);
    }
  });
  dictionaries.record(ledger);
}

void find_empty_collections(const Heap& heap, Task& task, WasteLedger& ledger) {
  const Graph& graph = heap.graph();
  const PathTree& paths = heap.path_tree(task);
  ObjectReader reader(heap, task);
  for_each_v8_object(graph, task, ledger, [&](NodeIndex node, const ObjectParts& parts) {
    const std::string_view name = graph.name(node);
    const bool is_table = (name == "Map" || name == "Set") && parts.table != kNoNode;
    if (!is_table && name != v8::kArray && name != v8::kPlainObject) return;
    if (parts.has_others || parts.elements != kNoNode || has_members(graph, node)) return;
    // The engine's own, such as prototypes, are not for the program to drop.
    if (graph.node_types[paths.parent(node)] == NodeType::closure) return;
    const bool has_fields = is_dictionary(graph, parts)
                                ? !dictionary_keys(graph, parts).keys.empty()
                                : !reader.keys_of_shape(parts.shape).keys.empty() ||
                                      !reader.keys_of_shape(parts.shape).is_readable;
    if (has_fields || (is_table && !looks_empty(graph, parts.table))) return;
    // A table of a few small integers looks the same as an empty one.
    ledger.record(kCreateLazily, !is_table, node,
                  ledger.take(node) + ledger.take(parts.table) + ledger.take(parts.properties));
  });
}

}  // namespace heapsnap
