#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "analysis/figures/path_tree.hpp"

namespace heapsnap::leaks {

/// A node where a path enters a leak, and the bytes of the leak that hang from it.
struct WayIn {
  NodeIndex node;
  std::uint64_t size;
};

/// One serves all the findings, so that none of them takes a pass over the tree.
class WayFinder {
 public:
  WayFinder(const Graph& graph, const PathTree& tree);

  /// The highest of `chosen`, in the tree's order. Each has the bytes of the `members` below it.
  std::vector<WayIn> find(std::span<const NodeIndex> chosen, std::span<const NodeIndex> members);

 private:
  const Graph& graph_;
  const PathTree& tree_;
  NodeColumn<std::uint32_t> positions_;  // in the tree's order; 0 for the root and the unreached
  NodeColumn<std::uint32_t> way_of_;     // during a call, a position among the ways plus one
};

}  // namespace heapsnap::leaks
