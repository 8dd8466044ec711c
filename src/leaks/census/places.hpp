#pragma once

#include <cstdint>
#include <vector>

#include "analysis/figures/path_tree.hpp"
#include "base/numbering.hpp"
#include "graph/bit_set.hpp"
#include "leaks/census/traits.hpp"

namespace heapsnap::leaks {

/// A path from the root with its positions, keys and repeats folded, such as `app.rooms[].users[]`.
enum class Place : std::uint32_t {};

/// Names holders by their path in the last snapshot alone, because shortest paths shift.
class Places {
 public:
  static constexpr Place kRoot{1};

  /// `gained_keys` are the objects that have several more properties than in the first snapshot.
  Places(const Traits& traits, const PathTree& tree, const NodeSet& gained_keys);

  /// The place of a node of the last snapshot.
  Place of(NodeIndex node);
  /// The place that an edge leads into. It is an edge of the snapshot that `traits` describes, and
  /// leaves `source`, which in the last snapshot is `holder`.
  Place slot(NodeIndex holder, const Traits& traits, NodeIndex source, EdgeIndex edge);
  /// The same, for the tree's edge to a node of the last snapshot.
  Place slot_of(NodeIndex node);
  /// One step further, to a node that is known by its class. A run of one class is one place.
  Place below(Place place, Hash family) { return step(place, family, family); }

 private:
  struct Step {
    Place parent;
    Hash repeat_key;  ///< equal for the links of one chain; 0 for a step that cannot be a link
  };

  Place step(Place place, Hash label, Hash repeat_key = 0);
  Place list_place(Place above, const Traits& traits, NodeIndex source, NodeIndex target);
  Place place_under_parent(NodeIndex node);

  const Traits& traits_;
  const PathTree& tree_;
  const NodeSet& gained_keys_;
  NodeColumn<Place> of_node_;   ///< 0 until asked for
  std::vector<Step> steps_;     ///< by Place
  Numbering<Hash> below_root_;  ///< the places after kRoot, by their step
  std::vector<NodeIndex> unnamed_;
};

}  // namespace heapsnap::leaks
