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

bool is_backing_store(const Graph& graph, NodeIndex node) {
  const NodeType type = graph.node_types[node];
  return type == NodeType::hidden || type == NodeType::array ||
         (type == NodeType::native && graph.name(node) == v8::kExternalStringData);
}

// Finds which backing stores have exactly one owner. A store's state can change only twice, from
// no owner to one to several, so passing each change on takes linear time.
class StoreOwners {
 public:
  StoreOwners(const Graph& graph, Task& task)
      : graph_(graph),
        stores_(graph.node_count()),
        owners_(graph.node_count()),
        changed_(graph.node_count()) {
    for (const NodeIndex node : graph.nodes()) {
      if (is_backing_store(graph, node)) stores_.insert(node);
    }
    for (const NodeIndex node : graph.nodes()) {
      task.poll(raw(node));
      if (!stores_.contains(node)) claim_children(node, raw(node) + 1);
    }
    changed_.drain(task, [&](NodeIndex store) { claim_children(store, owners_[store]); });
  }

  /// kNoNode unless `node` is a store with exactly one owner.
  NodeIndex sole_owner(NodeIndex node) const {
    const std::uint32_t owner = owners_[node];
    return owner == kNobody || owner == kSeveral ? kNoNode : NodeIndex{owner - 1};
  }

 private:
  // Between these, an owner is its node's index plus one.
  static constexpr std::uint32_t kNobody = 0;
  static constexpr std::uint32_t kSeveral = std::numeric_limits<std::uint32_t>::max();

  void claim_children(NodeIndex node, std::uint32_t owner) {
    for (const EdgeIndex edge : graph_.edges(node)) {
      const NodeIndex child = graph_.edge_targets[edge];
      if (!stores_.contains(child) || graph_.edge_types[edge] == EdgeType::weak) continue;
      std::uint32_t& current = owners_[child];
      if (current == owner || current == kSeveral) continue;
      current = current == kNobody ? owner : kSeveral;
      changed_.add(child);
    }
  }

  const Graph& graph_;
  NodeSet stores_;
  NodeColumn<std::uint32_t> owners_;
  Sweep changed_;
};

}  // namespace

SizeColumn compute_shallow_sizes(const Graph& graph, Task& task) {
  SizeColumn result(graph.node_count(), graph.total_self_size);
  result.visit([&](auto& sizes) {
    graph.self_sizes.visit([&](const auto& own) { std::ranges::copy(own, sizes.begin()); });
    if (user_roots(graph).empty()) return;
    const StoreOwners owners(graph, task);
    for (const NodeIndex node : graph.nodes()) {
      const NodeIndex owner = owners.sole_owner(node);
      if (owner == kNoNode || owner == graph.root) continue;
      if (graph.node_types[owner] != NodeType::synthetic) {
        sizes[owner] += std::exchange(sizes[node], 0);
      }
    }
  });
  return result;
}

}  // namespace heapsnap
