#pragma once

#include <string>
#include <vector>

#include "base/task.hpp"
#include "heapsnap/graph.hpp"
#include "heapsnap/summary.hpp"

namespace heapsnap {

/// The reader's warnings, then those about repeated ids and a largely unreachable heap.
std::vector<std::string> find_warnings(const Graph& graph, const NodeColumn<Distance>& distances,
                                       Task& task);

}  // namespace heapsnap
