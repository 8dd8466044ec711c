#pragma once

#include <cstdint>
#include <vector>

#include "analysis/figures/classes.hpp"
#include "base/task.hpp"
#include "graph/bit_set.hpp"

namespace heapsnap {

/// The nodes that make up the rows of a summary: those with a shallow size, of `only` if given.
struct CountedNodes {
  const Graph& graph;
  const Classes& classes;
  const SizeColumn& shallow_sizes;
  const NodeSet* only = nullptr;

  bool contains(NodeIndex node) const {
    return shallow_sizes[node] != 0 && (only == nullptr || only->contains(node));
  }
};

struct RetainedByClass {
  std::uint64_t size = 0;
  std::uint64_t native_size = 0;
};

/// By ClassIndex, what the counted nodes retain. One below another of its class adds nothing.
std::vector<RetainedByClass> sum_retained_by_class(const CountedNodes& counted,
                                                   const NodeColumn<NodeIndex>& dominators,
                                                   Task& task);

}  // namespace heapsnap
