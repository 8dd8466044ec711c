#pragma once

#include <cstdint>

#include "base/task.hpp"
#include "heapsnap/graph.hpp"

namespace heapsnap {

/// The dominator tree laid out flat: a node's subtree is the run of `preorder` that it starts.
struct DominatorTree {
  Array<NodeIndex> preorder;
  NodeColumn<std::uint32_t> subtree_counts;  ///< of nodes, the node itself included
};

/// Children come in file order.
DominatorTree lay_out_dominator_tree(const NodeColumn<NodeIndex>& dominators, NodeIndex root,
                                     Task& task);

}  // namespace heapsnap
