#include "analysis/release/collection.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <tuple>

#include "analysis/figures/class_numbering.hpp"
#include "analysis/release/cut_references.hpp"
#include "graph/sweep.hpp"

namespace heapsnap {
namespace {

// Marks the heap with all the releases applied, then takes them back, last first, and marks on.
// What comes back to life with a release is what died with it.
class ReverseMarking {
 public:
  ReverseMarking(const Heap& heap, Task& task, std::span<const Release> releases)
      : graph_(heap.graph()),
        task_(task),
        pairs_(heap.weak_map_pairs(task)),
        cuts_(heap, task),
        marked_(graph_.node_count()),
        pending_(graph_.node_count()),
        held_back_(releases.size()),
        applied_(releases.size()) {
    for (std::uint32_t step = 0; step < releases.size(); ++step) {
      for (const NodeIndex node : releases[step].nodes) cuts_.cut_all_edges_to(node, step);
      for (const EdgeIndex edge : releases[step].edges) cuts_.cut_edge(edge, step);
    }
  }

  std::vector<std::vector<NodeIndex>> run() && {
    marked_.insert(graph_.root);
    pending_.add(graph_.root);
    pending_.drain(task_, [&](NodeIndex node) { scan(node); });
    std::vector<std::vector<NodeIndex>> freed(applied_);
    while (applied_ != 0) {
      std::vector<NodeIndex>& revived = freed[--applied_];
      for (const EdgeIndex edge : held_back_[applied_]) follow(edge);
      pending_.drain(task_, [&](NodeIndex node) {
        revived.push_back(node);
        scan(node);
      });
      if (!std::ranges::is_sorted(revived)) std::ranges::sort(revived);
    }
    return freed;
  }

 private:
  void scan(NodeIndex node) {
    for (const EdgeIndex edge : graph_.edges(node)) {
      if (marked_.contains(graph_.edge_targets[edge]) || graph_.edge_types[edge] == EdgeType::weak)
        continue;
      const std::optional<std::uint32_t> step = cuts_.step_of(node, edge);
      if (step && *step < applied_) {
        held_back_[*step].push_back(edge);
      } else {
        follow(edge);
      }
    }
  }

  void follow(EdgeIndex edge) {
    if (pairs_.is_pair(edge) && !waiting_pairs_.completes(graph_, edge)) return;
    if (marked_.visit(graph_.edge_targets[edge])) pending_.add(graph_.edge_targets[edge]);
  }

  const Graph& graph_;
  Task& task_;
  const WeakMapPairs& pairs_;
  CutReferences cuts_;
  NodeSet marked_;
  Sweep pending_;
  WaitingPairs waiting_pairs_;
  std::vector<std::vector<EdgeIndex>> held_back_;
  std::size_t applied_;
};

}  // namespace

std::vector<std::vector<NodeIndex>> find_freed_nodes(const Heap& heap, Task& task,
                                                     std::span<const Release> releases) {
  task.begin("collecting");
  return ReverseMarking(heap, task, releases).run();
}

Freed sum_freed(const Heap& heap, Task& task, std::span<const std::vector<NodeIndex>> lists) {
  const Classes& classes = heap.classes(task);
  const SizeColumn& shallow_sizes = heap.shallow_sizes(task);
  const SizeColumn& self_sizes = heap.graph().self_sizes;
  Freed freed;
  std::uint64_t shallow_total = 0;
  // Classes that differ only in their place share a row.
  ClassNumbering names;
  const auto row_named = [&](const std::string& name) {
    const std::uint32_t row = names.number({name, {}});
    if (row == freed.classes.size()) freed.classes.push_back({name, 0, 0});
    return row;
  };
  std::vector<std::optional<std::uint32_t>> rows(classes.keys.size());
  for (const std::vector<NodeIndex>& nodes : lists) {
    for (const NodeIndex node : nodes) {
      std::optional<std::uint32_t>& known = rows[raw(classes.of_node[node])];
      if (!known) known = row_named(classes.key(node).name());
      FreedClass& row = freed.classes[*known];
      ++row.count;
      row.size += shallow_sizes[node];
      shallow_total += shallow_sizes[node];
      freed.freed_size += self_sizes[node];
    }
    freed.freed_count += nodes.size();
  }
  // A backing store's bytes count as its owner's, but it can be freed without the owner.
  if (freed.freed_size > shallow_total) {
    const std::uint32_t row = row_named("(array)");
    freed.classes[row].size += freed.freed_size - shallow_total;
  }
  std::ranges::stable_sort(freed.classes, [](const FreedClass& a, const FreedClass& b) {
    return std::tie(b.size, a.name) < std::tie(a.size, b.name);
  });
  return freed;
}

}  // namespace heapsnap
