#include "waste/ledger.hpp"

#include <algorithm>
#include <utility>

#include "engines/v8_names.hpp"
#include "graph/reach.hpp"

namespace heapsnap {

WasteLedger::WasteLedger(const Heap& heap, Task& task)
    : graph_(heap.graph()),
      task_(task),
      paths_(heap.path_tree(task)),
      classes_(heap.classes(task)),
      taken_(graph_.node_count()) {}

std::uint64_t WasteLedger::take(NodeIndex node) {
  return node != kNoNode && taken_.visit(node) ? graph_.self_sizes[node] : 0;
}

std::uint64_t WasteLedger::take_string(NodeIndex string) {
  std::uint64_t size = take(string);
  for (const EdgeIndex edge : graph_.edges(string)) {
    const NodeIndex data = graph_.edge_targets[edge];
    if (graph_.name(data) == v8::kExternalStringData) size += take(data);
  }
  return size;
}

NodeSet WasteLedger::find_survivors(const IsCut& is_cut) const {
  return reach_from_root(graph_, task_, [&](NodeIndex, EdgeIndex edge) { return is_cut(edge); });
}

std::uint64_t WasteLedger::take_all_but(const NodeSet& survivors, NodeIndex node) {
  std::uint64_t size = 0;
  std::vector<NodeIndex> pending{node};
  for (std::size_t step = 1; !pending.empty(); ++step) {
    task_.poll(step);
    const NodeIndex next = pending.back();
    pending.pop_back();
    if (survivors.contains(next) || !is_free(next)) continue;
    size += take(next);
    for (const EdgeIndex edge : graph_.edges(next)) {
      if (graph_.edge_types[edge] != EdgeType::weak) pending.push_back(graph_.edge_targets[edge]);
    }
  }
  return size;
}

// The nearest field or variable on the node's path, and the class or scope that has it.
std::uint64_t WasteLedger::holding_field(NodeIndex node) const {
  constexpr int kFarthest = 16;
  constexpr std::size_t kMostFields = 64;  // a plain object with more is used as a map
  for (int step = 0; step < kFarthest && node != graph_.root; ++step) {
    const EdgeIndex edge = paths_.edge(node);
    node = paths_.parent(node);
    const std::uint64_t name = std::uint64_t{graph_.edge_names[edge]} << 32;
    // Scopes have no class, but those of one function have one size.
    if (graph_.edge_types[edge] == EdgeType::context) return name ^ graph_.self_sizes[node];
    const bool is_map =
        graph_.edges(node).size() > kMostFields && graph_.name(node) == v8::kPlainObject;
    if (graph_.edge_types[edge] == EdgeType::property && !is_map)
      return name | raw(classes_.of_node[node]);
  }
  return 0;
}

void WasteLedger::record(const Remedy& remedy, bool certain, NodeIndex node, std::uint64_t size) {
  if (size == 0) return;
  const Key key{remedy.advice.data(), certain, "", holding_field(node),
                raw(classes_.of_node[node])};
  WasteRow& row = add(remedy, key, node, size);
  if (row.count == 1) row.name = classes_.key(node).name();
}

void WasteLedger::record_named(const Remedy& remedy, bool certain, NodeIndex node,
                               std::uint64_t size, std::string_view name, std::uint64_t place) {
  add(remedy, {remedy.advice.data(), certain, std::string(name), place, 0}, node, size).name = name;
}

WasteRow& WasteLedger::add(const Remedy& remedy, const Key& key, NodeIndex node,
                           std::uint64_t size) {
  auto& [row, largest] = tallies_[key];
  if (++row.count == 1) {
    row.kind = remedy.kind;
    row.advice = remedy.advice;
    row.certain = std::get<bool>(key);
  }
  if (row.count == 1 || size > largest) {
    largest = size;
    row.index = node;
    row.id = graph_.node_ids[node];
  }
  row.size += size;
  return row;
}

std::vector<WasteRow> WasteLedger::rows() && {
  std::vector<WasteRow> rows;
  rows.reserve(tallies_.size());
  for (auto& [key, tally] : tallies_) rows.push_back(std::move(tally.row));
  std::ranges::sort(rows, [](const WasteRow& a, const WasteRow& b) {
    return std::tie(b.size, a.index, a.name, a.advice) <
           std::tie(a.size, b.index, b.name, b.advice);
  });
  return rows;
}

}  // namespace heapsnap
