#pragma once

#include "analysis/heap/heap.hpp"
#include "graph/bit_set.hpp"
#include "heapsnap/snapshot.hpp"
#include "leaks/census/matching.hpp"
#include "leaks/census/places.hpp"
#include "leaks/census/traits.hpp"

namespace heapsnap::leaks {

/// What the first snapshot tells about the nodes of the last.
struct History {
  /// As if nothing had ever changed.
  explicit History(const Graph& last);
  History(const Traits& first, const Traits& last, const Partners& partners, Task& task);

  NodeSet lasting;
  NodeSet gained_keys;
  NodeSet kept_length;  ///< arrays
};

/// Gives every node of a snapshot one holder. `lasting` are its nodes that last.
PathTree holders_of(const Heap& heap, const NodeSet& lasting, Task& task);

/// The snapshot that the others are compared with, and in which findings are shown.
struct LastSnapshot {
  LastSnapshot(Snapshot loaded, Traits its_traits, History its_history, Task& task);
  LastSnapshot(const LastSnapshot&) = delete;
  LastSnapshot& operator=(const LastSnapshot&) = delete;

  const Heap& heap() const { return snapshot.heap(); }
  const Graph& graph() const { return traits.graph(); }
  Node node(NodeIndex index) const { return snapshot.node_at(index); }

  const Snapshot snapshot;
  const Traits traits;
  const History history;
  const PathTree tree;
  Places places;
};

}  // namespace heapsnap::leaks
