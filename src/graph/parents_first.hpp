#pragma once

#include <vector>

#include "heapsnap/column.hpp"

namespace heapsnap {

/// Passes something down a tree that is known by its parents alone. Asked for the nodes in file
/// order, it hardly misses the cache, as a walk from the root would.
class ParentsFirst {
 public:
  explicit ParentsFirst(const NodeColumn<NodeIndex>& parents) : parents_(parents.data()) {}

  /// Calls `settle(node, parent)` on `node`, and first on its ancestors, unless `is_settled(node)`.
  /// The root must be settled already.
  template <class IsSettled, class Settle>
  void settle(NodeIndex node, const IsSettled& is_settled, const Settle& settle) {
    if (is_settled(node)) return;
    NodeIndex parent = parents_[raw(node)];
    if (!is_settled(parent)) [[unlikely]] {
      for (; !is_settled(parent); parent = parents_[raw(parent)]) waiting_.push_back(parent);
      for (; !waiting_.empty(); waiting_.pop_back()) {
        settle(waiting_.back(), parent);
        parent = waiting_.back();
      }
    }
    settle(node, parent);
  }

 private:
  const NodeIndex* parents_;
  std::vector<NodeIndex> waiting_;
};

}  // namespace heapsnap
