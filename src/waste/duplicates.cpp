#include "waste/duplicates.hpp"

#include <algorithm>
#include <cstddef>

#include "analysis/values/primitives.hpp"
#include "engines/module_names.hpp"
#include "waste/likeness.hpp"

namespace heapsnap {
namespace {

// Such as a function's name, or a constant in its code. A script's text is the program's choice.
bool is_held_by_engine(const Graph& graph, const PathTree& paths, NodeIndex node) {
  if (graph.node_types[paths.parent(node)] == NodeType::concatenated_string)
    node = paths.parent(node);
  const NodeType holder = graph.node_types[paths.parent(node)];
  if (holder == NodeType::code) return graph.edge_text(paths.edge(node)) != v8::kSourceEdge;
  return holder == NodeType::synthetic ||
         (holder == NodeType::closure && graph.edge_text(paths.edge(node)) == "name");
}

}  // namespace

Duplicates::Duplicates(const Heap& heap, Task& task) : tree_(heap.dominator_tree(task)) {
  const Graph& graph = heap.graph();
  const NodeColumn<Likeness> likenesses = find_likenesses(heap, task);
  for (std::uint32_t position = 0; position < tree_.preorder.size(); ++position) {
    const NodeIndex node = tree_.preorder[position];
    const Likeness& likeness = likenesses[node];
    if (likeness.hash == 0 || graph.self_sizes[node] == 0) continue;
    if (is_string(graph.node_types[node])) {
      copies_.push_back({likeness.hash, position, Kind::strings, !likeness.is_unsure});
    } else if (likeness.known > likeness.doubts) {
      const Kind kind = likeness.is_unsure ? Kind::similar_objects : Kind::equal_objects;
      copies_.push_back({likeness.hash, position, kind, !likeness.is_unsure});
    }
  }
  task.poll();
  std::ranges::sort(copies_, {}, &Copy::group);
  std::size_t kept = 0;
  for (std::size_t first = 0, end = 0; first < copies_.size(); first = end) {
    while (end < copies_.size() && copies_[end].group == copies_[first].group) ++end;
    if (end - first == 1) continue;
    const std::size_t group = kept;
    for (std::size_t i = first; i < end; ++i) (copies_[kept++] = copies_[i]).group = group;
  }
  copies_.resize(kept);
  const PathTree& paths = heap.path_tree(task);
  std::erase_if(copies_, [&](const Copy& copy) {
    const NodeIndex node = tree_.preorder[copy.position];
    return node == graph.root || !paths.reaches(node) || is_held_by_engine(graph, paths, node);
  });
  std::ranges::sort(copies_, {}, &Copy::position);
  group_count_ = kept;
}

void Duplicates::record(Kind kind, WasteLedger& ledger) const {
  static constexpr Remedy kIntern{
      WasteKind::duplicate_strings,
      "Keep one copy of each text: look it up in a Map as it comes in, and store what is found."};
  static constexpr Remedy kShare{
      WasteKind::duplicate_objects,
      "Share one frozen instance, unless they are changed later or told apart by identity."};
  BitSet<std::size_t> seen(group_count_);
  std::uint32_t done = 0;
  for (const Copy& copy : copies_) {
    const NodeIndex node = tree_.preorder[copy.position];
    if (copy.kind != kind || copy.position < done || !ledger.is_free(node)) continue;
    if (seen.visit(static_cast<std::size_t>(copy.group))) continue;
    std::uint64_t size = 0;
    for (done = copy.position; done < copy.position + tree_.subtree_counts[node]; ++done)
      size += ledger.take(tree_.preorder[done]);
    ledger.record(kind == Kind::strings ? kIntern : kShare, copy.is_certain, node, size);
  }
}

}  // namespace heapsnap
