#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "analysis/figures/weak_map_pairs.hpp"
#include "base/task.hpp"
#include "graph/bit_set.hpp"
#include "leaks/traits.hpp"

namespace heapsnap::leaks {

/// The most telling way in which a node is held. Lower is better.
enum class Hold : std::uint8_t {
  unreached,
  global,   ///< from the program's globals
  handle,   ///< from a stack or the embedder
  code,     ///< only through compiled code, shapes or the engine's own tables
  tooling,  ///< only through the console, the inspector or the browser's own buffers
};

/// Gives each reachable node one holder: breadth first over strong edges, one Hold after another.
struct HoldingTree {
  std::vector<NodeIndex> order;  ///< parents first
  NodeColumn<NodeIndex> parents;
  NodeColumn<EdgeIndex> edges;  ///< from the parent
  NodeColumn<Hold> holds;

  /// The edges from the root to `node`.
  std::vector<EdgeIndex> path_to(NodeIndex node) const;
};

/// A WeakMap's value hangs from the map if its key is `lasting`, and otherwise from the key, since
/// then the key's survival is what needs explaining. The edges in `cut` are not followed.
HoldingTree grow_holding_tree(const Traits& traits, const WeakMapPairs& pairs,
                              const NodeSet& lasting, Task& task, const EdgeSet* cut = nullptr);

/// Why what is held only through this edge is not the program's fault. Usually empty.
std::string_view tooling_excuse(const Traits& traits, NodeIndex source, EdgeIndex edge);

}  // namespace heapsnap::leaks
