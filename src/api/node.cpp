#include "heapsnap/node.hpp"

#include "analysis/heap/heap.hpp"
#include "analysis/query/contents.hpp"
#include "analysis/query/node_order.hpp"
#include "analysis/values/object_reader.hpp"
#include "analysis/values/primitives.hpp"
#include "base/text.hpp"
#include "heapsnap/error.hpp"
#include "heapsnap/snapshot.hpp"

namespace heapsnap {
namespace {

// One of a heap's lazy results, for a call that needs no other.
template <class Result>
const Result& result_of(const Heap& heap, const Result& (Heap::*accessor)(Task&) const) {
  Task task(heap.options());
  return (heap.*accessor)(task);
}

}  // namespace

Snapshot Node::snapshot() const { return Snapshot(heap_); }
std::uint64_t Node::id() const { return heap_->graph().node_ids[index_]; }
Detachedness Node::detachedness() const { return heap_->graph().detachedness[index_]; }
std::string Node::name() const { return result_of(*heap_, &Heap::display_names)[index_]; }
std::string Node::class_name() const {
  return result_of(*heap_, &Heap::classes).key(index_).name();
}
Distance Node::distance() const { return result_of(*heap_, &Heap::distances)[index_]; }
std::uint64_t Node::shallow_size() const { return result_of(*heap_, &Heap::shallow_sizes)[index_]; }
std::uint64_t Node::retained_size() const {
  return result_of(*heap_, &Heap::retained_sizes)[index_];
}
Node Node::dominator() const { return {heap_, result_of(*heap_, &Heap::dominators)[index_]}; }

std::string_view Node::type() const {
  const Graph& graph = heap_->graph();
  return graph.node_type_names[raw(graph.node_types[index_])];
}

std::optional<std::string> Node::value() const {
  Task task(heap_->options());
  return primitive_value(*heap_, task, index_);
}

std::optional<Location> Node::location() const {
  const std::uint32_t number = result_of(*heap_, &Heap::node_locations)[index_];
  return number == 0 ? std::nullopt : std::optional(heap_->graph().locations[number - 1]);
}

std::string Node::script_name() const {
  const std::optional<Location> place = location();
  return std::string(place ? result_of(*heap_, &Heap::script_names)[place->script_id] : "");
}

std::uint64_t Node::native_size() const {
  const SizeColumn& sizes = heap_->graph().native_sizes;
  return sizes.size() == 0 ? 0 : sizes[index_];
}

std::uint64_t Node::retained_native_size() const {
  if (heap_->graph().native_sizes.size() == 0) return 0;
  return result_of(*heap_, &Heap::retained_native_sizes)[index_];
}

ReferenceList Node::members() const {
  const IndexRange<EdgeIndex> edges = heap_->graph().edges(index_);
  return {heap_, {edges.begin(), edges.end()}};
}

ReferenceList Node::retainers() const {
  Task task(heap_->options());
  return {heap_, list_retainers(*heap_, task, index_)};
}

Reference Node::reference(std::string_view name) const {
  const EdgeIndex edge = find_member(heap_->graph(), index_, name);
  if (edge == kNoEdge) {
    throw NotFoundError("@" + std::to_string(id()) + " has no member " + json_quoted(name));
  }
  return {heap_, edge};
}

Node Node::operator[](std::string_view name) const { return reference(name).target(); }
ReferenceList Node::items() const { return {heap_, array_items(heap_->graph(), index_)}; }
ReferenceList Node::variables() const { return {heap_, visible_variables(heap_->graph(), index_)}; }

std::vector<MapEntry> Node::entries() const {
  Task task(heap_->options());
  const auto pairs = collection_entries(*heap_, task, index_);
  if (!pairs) throw UsageError("@" + std::to_string(id()) + " is not a V8 Map, Set or WeakMap");
  const auto side = [&](NodeIndex node) {
    return node == kNoNode ? std::nullopt : std::optional(Node(heap_, node));
  };
  std::vector<MapEntry> entries;
  entries.reserve(pairs->size());
  for (const TableEntry& entry : *pairs) entries.push_back({side(entry.key), side(entry.value)});
  return entries;
}

NodeList Node::dominator_chain() const {
  const NodeColumn<NodeIndex>& dominators = result_of(*heap_, &Heap::dominators);
  std::vector<NodeIndex> chain;
  for (NodeIndex node = index_; dominators[node] != node; node = dominators[node]) {
    chain.push_back(dominators[node]);
  }
  return {heap_, std::move(chain)};
}

NodeList Node::dominated() const {
  const std::span<const NodeIndex> children = result_of(*heap_, &Heap::dominated)[index_];
  return NodeList(heap_, {children.begin(), children.end()}).sorted(SortKey::retained_size);
}

std::optional<RetainerPath> Node::path_from_root() const {
  Paths found = snapshot().why(*this);
  return found.paths.empty() ? std::nullopt : std::optional(std::move(found.paths.front()));
}

std::string Reference::name() const { return heap_->graph().edge_name(index_); }
Node Reference::source() const { return {heap_, heap_->graph().source(index_)}; }
Node Reference::target() const { return {heap_, heap_->graph().edge_targets[index_]}; }

std::string_view Reference::type() const {
  const Graph& graph = heap_->graph();
  return graph.edge_type_names[raw(graph.edge_types[index_])];
}

Snapshot NodeList::snapshot() const { return Snapshot(heap_); }

NodeList NodeList::sorted(SortKey key) const {
  Task task(heap_->options());
  return {heap_, sort_nodes(*heap_, task, indexes_, key)};
}

NodeList ReferenceList::nodes(End end) const {
  const Graph& graph = heap_->graph();
  if (end == End::source) return {heap_, sources_of(graph, indexes_)};
  std::vector<NodeIndex> targets;
  targets.reserve(size());
  for (const EdgeIndex edge : indexes_) targets.push_back(graph.edge_targets[edge]);
  return {heap_, std::move(targets)};
}

ReferenceList ReferenceList::sorted(SortKey key, End end) const {
  Task task(heap_->options());
  return {heap_, reordered(indexes_, sort_positions(*heap_, task, nodes(end).indexes(), key))};
}

}  // namespace heapsnap
