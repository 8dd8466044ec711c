#pragma once

#include "analysis/heap/heap.hpp"
#include "graph/bit_set.hpp"
#include "heapsnap/query.hpp"

namespace heapsnap {

/// The nodes that pass a filter. Throws UsageError if it names a node that is no native context.
NodeSet apply_filter(const Heap& heap, Task& task, const NodeFilter& filter);

}  // namespace heapsnap
