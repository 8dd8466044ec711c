#pragma once

#include <cstdint>

#include "base/task.hpp"
#include "heapsnap/graph.hpp"

namespace heapsnap {

/// Says whose reference an edge is. V8 lists an array's item twice, as the array's element and as
/// a slot of its backing store, and some properties likewise; but to the program each is one
/// reference, and both edges go when it does.
class StoreHolders {
 public:
  StoreHolders(const Graph& graph, Task& task);

  /// The object whose members `node` mirrors; for any other node, the node itself.
  NodeIndex holder(NodeIndex node) const {
    const std::uint32_t holder = holders_[node];
    return holder == 0 || (holder & kTableMark) != 0 ? node : NodeIndex{holder - 1};
  }

  /// Whether the program can drop this reference: by assigning, by deleting an entry from a
  /// collection, or by removing a listener. `edge` leaves `source`.
  bool is_droppable(NodeIndex source, EdgeIndex edge) const;

 private:
  static constexpr std::uint32_t kTableMark = std::uint32_t{1} << 31;

  void claim_store(NodeIndex holder, NodeIndex store);

  const Graph* graph_;
  NodeColumn<std::uint32_t> holders_;  // an index plus one; or the mark, on a collection's table
};

}  // namespace heapsnap
