// Snapshot's methods that find nodes.
#include "analysis/heap/heap.hpp"
#include "analysis/query/node_search.hpp"
#include "heapsnap/error.hpp"
#include "heapsnap/snapshot.hpp"

namespace heapsnap {

Node Snapshot::root() const { return {heap_, graph().root}; }

Node Snapshot::node(std::uint64_t id) const {
  constexpr std::size_t kMostNamed = 5;
  Task task(heap_->options());
  const std::span<const NodeIndex> nodes = heap_->id_index(task).find(id);
  if (nodes.size() == 1) return {heap_, nodes[0]};
  const std::string wanted = "@" + std::to_string(id);
  if (nodes.empty()) throw NotFoundError(name() + " has no node " + wanted);
  std::string positions;
  for (const NodeIndex node : nodes.first(std::min(nodes.size(), kMostNamed))) {
    positions.append(" #").append(std::to_string(raw(node)));
  }
  throw UsageError(wanted + " is ambiguous: " + std::to_string(nodes.size()) +
                   " nodes have that id. Name one by its position:" + positions +
                   (nodes.size() > kMostNamed ? " ..." : ""));
}

Node Snapshot::node_at(NodeIndex index) const {
  if (raw(index) >= node_count()) {
    throw NotFoundError(name() + " has no node #" + std::to_string(raw(index)));
  }
  return {heap_, index};
}

NodeList Snapshot::nodes_at(std::vector<NodeIndex> indexes) const {
  if (!indexes.empty()) node_at(std::ranges::max(indexes));
  return {heap_, std::move(indexes)};
}

Reference Snapshot::reference_at(EdgeIndex index) const {
  if (raw(index) >= edge_count()) {
    throw NotFoundError(name() + " has no edge #" + std::to_string(raw(index)));
  }
  return {heap_, index};
}

ReferenceList Snapshot::references_at(std::vector<EdgeIndex> indexes) const {
  if (!indexes.empty()) reference_at(std::ranges::max(indexes));
  return {heap_, std::move(indexes)};
}

NodeList Snapshot::find(const NodeQuery& query) const {
  Task task(heap_->options());
  return {heap_, find_nodes(*heap_, task, query)};
}

}  // namespace heapsnap
