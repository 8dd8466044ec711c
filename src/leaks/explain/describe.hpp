// Turns some nodes of the last snapshot into a finding that a person can act on.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "heapsnap/leaks.hpp"
#include "leaks/census/last_snapshot.hpp"

namespace heapsnap::leaks {

inline constexpr std::size_t kExampleCount = 10;

/// Where a leak is to be seen.
struct Sighting {
  NodeIndex example = kNoNode;
  EdgeIndex edge = kNoEdge;            ///< leads to the example, if the file has its holder
  std::vector<NodeIndex> instances{};  ///< a few
};

/// A finding whose cuts have yet to be found.
struct Draft {
  Leak leak{};
  bool is_excused = false;
  std::vector<Hash> aliases{};       ///< the fingerprints of its other classes and holders
  std::vector<NodeIndex> members{};  ///< what a cut must free
  /// The members that pile up, where not all do; the first cuts are looked for above these.
  std::vector<NodeIndex> pile{};
};

/// Fills in all but the figures, the evidence, the cuts and what the examples show.
Leak describe(const LastSnapshot& last, const Sighting& sighting, Hash fingerprint, Task& task);

/// The path of `tree` to a sighting's example.
RetainerPath path_to(const LastSnapshot& last, const PathTree& tree, const Sighting& sighting,
                     Task& task);

/// Such as "Session", "onResize()" or "{id, name}".
std::string class_name(const LastSnapshot& last, NodeIndex node, Task& task);

/// How well the node's class would name a leak, from 0 to 1.
double naming_weight(const LastSnapshot& last, NodeIndex node);
/// Classes and functions of the program's own weigh at least this.
inline constexpr double kOwnClassWeight = 0.1;

}  // namespace heapsnap::leaks
