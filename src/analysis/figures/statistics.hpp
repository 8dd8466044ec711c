#pragma once

#include "base/task.hpp"
#include "heapsnap/graph.hpp"
#include "heapsnap/summary.hpp"

namespace heapsnap {

Statistics compute_statistics(const Graph& graph, const SizeColumn& shallow_sizes, Task& task);

}  // namespace heapsnap
