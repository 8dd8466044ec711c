#pragma once

#include <cstdint>
#include <span>

#include "heapsnap/graph.hpp"

namespace heapsnap {

/// The nodes in the order of their ids. Those that share an id stay in file order.
class IdIndex {
 public:
  explicit IdIndex(const Graph& graph);

  std::span<const NodeIndex> in_order() const { return {nodes_.data(), nodes_.size()}; }
  /// The nodes that have this id.
  std::span<const NodeIndex> find(std::uint64_t id) const;

 private:
  const Graph* graph_;
  Array<NodeIndex> nodes_;
};

}  // namespace heapsnap
