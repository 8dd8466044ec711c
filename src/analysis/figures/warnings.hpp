#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/task.hpp"
#include "heapsnap/graph.hpp"
#include "heapsnap/summary.hpp"

namespace heapsnap {

/// The nodes that have no distance.
struct Unreachable {
  std::uint64_t count = 0;
  std::uint64_t size = 0;

  void tally(const Graph& graph, NodeIndex node, Distance distance) {
    if (distance != kUnreachable) return;
    ++count;
    size += graph.self_sizes[node];
  }
};

/// The reader's warnings, then those about repeated ids and a largely unreachable heap.
std::vector<std::string> find_warnings(const Graph& graph, Unreachable unreachable, Task& task);

}  // namespace heapsnap
