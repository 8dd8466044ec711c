// Finds the nodes of an earlier snapshot again in the last one.
#pragma once

#include "analysis/heap/heap.hpp"
#include "base/task.hpp"
#include "leaks/census/traits.hpp"

namespace heapsnap::leaks {

/// For each node of the earlier snapshot, its node in the last one, or kNoNode.
using Partners = NodeColumn<NodeIndex>;

/// For snapshots whose ids are related.
Partners match_by_id(const Heap& earlier_heap, const Traits& earlier, const Heap& last_heap,
                     const Traits& last, Task& task);

/// Walks both graphs from their roots, along edges of equal names. Strings, stores and the entries
/// of collections that cannot be told apart stay without a partner.
Partners match_by_structure(const Traits& earlier, const Traits& last, Task& task);

}  // namespace heapsnap::leaks
