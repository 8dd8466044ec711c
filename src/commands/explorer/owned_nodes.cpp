#include "commands/explorer/owned_nodes.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "analysis/figures/modules.hpp"
#include "heapsnap/error.hpp"
#include "report/inert_text.hpp"
#include "sources/ownership.hpp"

namespace heapsnap::commands::explorer {

NodeList owned_nodes(const Opened& opened, OwnerGrouping by, std::string_view name) {
  const Heap& heap = opened.snapshot.heap();
  Task task(heap.options());
  const auto ownership = opened.results.get("ownership " + std::to_string(raw(by)),
                                            [&] { return find_ownership(heap, by, task); });
  const auto owner = std::ranges::find(
      ownership->owners, name, [](const Owner& each) { return report::printable(each.name); });
  if (owner == ownership->owners.end()) throw NotFoundError("there is no such owner");

  const Graph& graph = heap.graph();
  const Modules& modules = heap.modules(task);
  const NodeColumn<NodeIndex>& dominators = heap.dominators(task);
  const auto is_its = [&](NodeIndex node) {
    return &ownership->of(node) == &*owner && modules.root(node) == nullptr;
  };
  std::vector<NodeIndex> outermost;
  for (const NodeIndex node : graph.nodes()) {
    task.poll(raw(node));
    // The engine shares these among all, under names that would mislead.
    const NodeType type = graph.node_types[node];
    if (type == NodeType::hidden || type == NodeType::number) continue;
    if (is_its(node) && !is_its(dominators[node])) outermost.push_back(node);
  }
  return opened.snapshot.nodes_at(std::move(outermost));
}

std::optional<Reference> holding_reference(const Node& node) {
  const Snapshot snapshot = node.snapshot();
  Task task(snapshot.heap().options());
  const PathTree& tree = snapshot.heap().path_tree(task);
  if (node == snapshot.root() || !tree.reaches(node.index())) return std::nullopt;
  return snapshot.reference_at(tree.edge(node.index()));
}

}  // namespace heapsnap::commands::explorer
