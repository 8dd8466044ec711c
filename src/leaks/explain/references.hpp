// The references through which a leak is held, as the program's author would let go of them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "leaks/census/last_snapshot.hpp"
#include "leaks/explain/ways_in.hpp"

namespace heapsnap::leaks {

/// A field, collection, list of timers or event, in all the objects that have it.
struct Hold {
  std::string text;  ///< such as "Room.sessions"; empty if the program cannot let go of it
  std::vector<EdgeIndex> edges{};
  std::uint64_t size = 0;
  NodeIndex example = kNoNode;     ///< a way in that it holds
  bool is_in_document = false;     ///< letting go of a DOM node also takes the browser's data on it
  std::vector<NodeIndex> idled{};  ///< the browser's objects that it keeps only for these listeners
};

/// What holds `ways` in `tree`, largest first.
std::vector<Hold> find_holds(const LastSnapshot& last, const PathTree& tree,
                             std::span<const WayIn> ways, Task& task);

}  // namespace heapsnap::leaks
