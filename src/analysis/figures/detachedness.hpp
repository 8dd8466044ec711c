#pragma once

#include "base/task.hpp"
#include "heapsnap/graph.hpp"

namespace heapsnap {

/// Browsers mark only the DOM nodes that have a JavaScript wrapper. This spreads their states to
/// the native nodes below them, and puts "Detached " before the names of the detached ones.
void spread_detachedness(Graph& graph, Task& task);

}  // namespace heapsnap
