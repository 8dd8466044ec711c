#include "commands/explorer/ownership.hpp"

#include <algorithm>
#include <functional>
#include <string>
#include <utility>

#include "analysis/figures/modules.hpp"
#include "heapsnap/error.hpp"
#include "report/inert_text.hpp"
#include "sources/ownership.hpp"

namespace heapsnap::commands::explorer {
namespace {

OwnerGrouping asked_grouping(const Query& query) {
  return query["by"] == "package" ? OwnerGrouping::package : OwnerGrouping::file;
}

const char* meaning_of(OwnerKind kind) {
  switch (kind) {
    case OwnerKind::application: return "What the variables of the program’s own code keep.";
    case OwnerKind::package: return "What the variables of this dependency keep.";
    case OwnerKind::shared: return "What several owners keep, so that none can free it alone.";
    case OwnerKind::globals: return "What only properties of the global object keep.";
    case OwnerKind::runtime:
      return "The engine’s and the embedder’s own, with compiled code and source text.";
    case OwnerKind::unknown: break;
  }
  return "What only the stack holds, or nothing does.";
}

}  // namespace

std::vector<OwnerChange> owner_changes(const Asked& asked) {
  const auto owners_in = [&](const Opened& opened) {
    return opened.results.get(asked.query.memo("owners", {"by"}),
                              [&] { return owners(opened.snapshot, asked_grouping(asked.query)); });
  };
  const std::size_t number = asked.opened->number;
  const auto now = owners_in(*asked.opened);
  const auto before = number == 0 ? now : owners_in(*asked.session.open(number - 1));
  std::vector<OwnerChange> changes = heapsnap::diff(*before, *now).owners;
  std::ranges::stable_sort(changes, std::greater{}, &OwnerChange::size);
  return changes;
}

Json owner_details(const Owner& owner) {
  return {{"name", report::printable(owner.name)},
          {"kind", to_string(owner.kind)},
          {"file", owner.file},
          {"meaning", meaning_of(owner.kind)},
          {"is_leaf", owner.kind == OwnerKind::runtime || owner.count == 0}};
}

NodeList owned_nodes(const Asked& asked) {
  const Heap& heap = asked.snapshot().heap();
  Task task(heap.options());
  const auto ownership = asked.remember(
      "ownership", {"by"}, [&] { return find_ownership(heap, asked_grouping(asked.query), task); });
  const auto owner =
      std::ranges::find(ownership->owners, asked.query.text("owner"),
                        [](const Owner& each) { return report::printable(each.name); });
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
  return asked.snapshot().nodes_at(std::move(outermost));
}

std::optional<Reference> holding_reference(const Node& node) {
  const Snapshot snapshot = node.snapshot();
  Task task(snapshot.heap().options());
  const PathTree& tree = snapshot.heap().path_tree(task);
  if (node == snapshot.root() || !tree.reaches(node.index())) return std::nullopt;
  return snapshot.reference_at(tree.edge(node.index()));
}

}  // namespace heapsnap::commands::explorer
