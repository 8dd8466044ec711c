#pragma once

#include "analysis/heap/heap.hpp"
#include "heapsnap/snapshot.hpp"

namespace heapsnap {

/// Every node's figures as tab-separated text. The class is a JSON string, so it holds no tab.
void write_node_table(const Heap& heap, Task& task, const TextSink& sink);

}  // namespace heapsnap
