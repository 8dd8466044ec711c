#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/task.hpp"
#include "heapsnap/graph.hpp"

namespace heapsnap {

/// The nodes that have no distance.
struct Unreachable {
  std::uint64_t count = 0;
  std::uint64_t size = 0;
};

/// The reader's warnings, then those about repeated ids and a largely unreachable heap.
std::vector<std::string> find_warnings(const Graph& graph, Unreachable unreachable, Task& task);

}  // namespace heapsnap
