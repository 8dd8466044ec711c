#include "analysis/figures/dominator_tree.hpp"

#include <utility>

namespace heapsnap {

DominatorTree lay_out_dominator_tree(const NodeColumn<NodeIndex>& dominators, NodeIndex root,
                                     Task& task) {
  const std::size_t node_count = dominators.size();
  DominatorTree tree{Array<NodeIndex>(node_count), NodeColumn<std::uint32_t>(node_count)};

  // Links are a node's index plus one, or 0 for none. To save a column, a node's count first
  // holds the link to its first child, and then, while we are below it, its own position.
  NodeColumn<std::uint32_t>& counts = tree.subtree_counts;
  NodeColumn<std::uint32_t> next_siblings(node_count);
  for (auto link = static_cast<std::uint32_t>(node_count); link != 0; --link) {
    const NodeIndex node{link - 1};
    if (node != root) next_siblings[node] = std::exchange(counts[dominators[node]], link);
  }

  std::uint32_t position = 0;
  for (std::uint32_t link = raw(root) + 1; link != 0;) {
    task.poll(position);
    NodeIndex node{link - 1};
    link = std::exchange(counts[node], position);
    tree.preorder[position++] = node;
    for (; link == 0; node = dominators[node]) {
      counts[node] = position - counts[node];
      if (node == root) break;
      link = next_siblings[node];
    }
  }
  return tree;
}

}  // namespace heapsnap
