#pragma once

#include <cstdint>
#include <vector>

#include "analysis/heap/heap.hpp"
#include "heapsnap/owners.hpp"

namespace heapsnap {

/// The one owner of every node.
struct Ownership {
  std::vector<Owner> owners;  ///< in no order; some may own nothing
  NodeColumn<std::uint32_t> positions;

  const Owner& of(NodeIndex node) const { return owners[positions[node]]; }
};

/// Takes a few passes over the edges, and needs no dominators.
Ownership find_ownership(const Heap& heap, OwnerGrouping by, Task& task);

}  // namespace heapsnap
