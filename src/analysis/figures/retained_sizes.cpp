#include "analysis/figures/retained_sizes.hpp"

#include <algorithm>

#include "graph/bit_set.hpp"
#include "graph/parents_first.hpp"

namespace heapsnap {
namespace {

// File order, but with each node after its dominator. A pass in this order hardly misses the cache.
Array<NodeIndex> dominators_first(const NodeColumn<NodeIndex>& dominators, NodeIndex root,
                                  Task& task) {
  Array<NodeIndex> order(dominators.size());
  NodeSet placed(dominators.size());
  NodeIndex* end = order.begin();
  *end++ = root;
  placed.insert(root);
  ParentsFirst walk(dominators);
  for (const NodeIndex first : IndexRange<NodeIndex>(dominators.size())) {
    task.poll(raw(first));
    walk.settle(
        first, [&](NodeIndex node) { return placed.contains(node); },
        [&](NodeIndex node, NodeIndex) { placed.insert(*end++ = node); });
  }
  return order;
}

}  // namespace

SizeColumn compute_retained_sizes(const SizeColumn& shallow_sizes, std::uint64_t total,
                                  const NodeColumn<NodeIndex>& dominators, NodeIndex root,
                                  Task& task) {
  const Array<NodeIndex> order = dominators_first(dominators, root, task);
  SizeColumn result(dominators.size(), total);
  result.visit([&](auto& sizes) {
    shallow_sizes.visit([&](const auto& own) { std::ranges::copy(own, sizes.begin()); });
    for (std::size_t position = order.size() - 1; position != 0; --position) {
      task.poll(position);
      const NodeIndex node = order[position];
      sizes[dominators[node]] += sizes[node];
    }
  });
  return result;
}

}  // namespace heapsnap
