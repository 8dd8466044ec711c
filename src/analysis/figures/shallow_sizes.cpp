#include "analysis/figures/shallow_sizes.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>

#include "analysis/figures/roots.hpp"
#include "engines/v8_names.hpp"
#include "graph/bit_set.hpp"
#include "graph/sweep.hpp"

namespace heapsnap {
namespace {

NodeSet find_backing_stores(const Graph& graph) {
  NodeSet stores(graph.node_count());
  for (const NodeIndex node : graph.nodes()) {
    const NodeType type = graph.node_types[node];
    stores.insert_if(node, type == NodeType::hidden || type == NodeType::array);
    if (type == NodeType::native && graph.name(node) == v8::kExternalStringData)
      stores.insert(node);
  }
  return stores;
}

// Charges each backing store that has exactly one owner to it. A store's state can change only
// twice, from no owner to one to several, so passing each change on takes linear time.
template <class Size>
class StoreCharger {
 public:
  /// To save a column, a store's place in `sizes` first holds its owner.
  StoreCharger(const Graph& graph, NodeColumn<Size>& sizes)
      : graph_(graph),
        sizes_(sizes),
        stores_(find_backing_stores(graph)),
        changed_(graph.node_count()) {}

  void run(Task& task) {
    stores_.for_each_absent(graph_.node_count(), [&](NodeIndex node) {
      task.poll(++steps_);
      sizes_[node] = static_cast<Size>(graph_.self_sizes[node]);
      claim_children(node, raw(node) + 1);
    });
    changed_.drain(task, [&](NodeIndex store) { claim_children(store, sizes_[store]); });
    stores_.for_each([&](NodeIndex store) {
      const NodeIndex payer = payer_for(store, std::exchange(sizes_[store], 0));
      sizes_[payer] += static_cast<Size>(graph_.self_sizes[store]);
    });
  }

 private:
  // Between these, an owner is its node's index plus one.
  static constexpr Size kNobody = 0;
  static constexpr Size kSeveral = std::numeric_limits<Size>::max();

  void claim_children(NodeIndex node, Size owner) {
    for (const EdgeIndex edge : graph_.edges(node)) {
      const NodeIndex child = graph_.edge_targets[edge];
      if (!stores_.contains(child) || graph_.edge_types[edge] == EdgeType::weak) continue;
      Size& current = sizes_[child];
      if (current == owner || current == kSeveral) continue;
      current = current == kNobody ? owner : kSeveral;
      changed_.add(child);
    }
  }

  NodeIndex payer_for(NodeIndex store, Size owner) const {
    if (owner == kNobody || owner == kSeveral) return store;
    const auto node = static_cast<NodeIndex>(owner - 1);
    return node == graph_.root || graph_.node_types[node] == NodeType::synthetic ? store : node;
  }

  const Graph& graph_;
  NodeColumn<Size>& sizes_;
  NodeSet stores_;
  Sweep changed_;
  std::size_t steps_ = 0;
};

}  // namespace

SizeColumn compute_shallow_sizes(const Graph& graph, Task& task) {
  SizeColumn result(graph.node_count(), graph.total_self_size);
  result.visit([&](auto& sizes) {
    if (user_roots(graph).empty()) {
      graph.self_sizes.visit([&](const auto& own) { std::ranges::copy(own, sizes.begin()); });
    } else {
      StoreCharger(graph, sizes).run(task);
    }
  });
  return result;
}

}  // namespace heapsnap
