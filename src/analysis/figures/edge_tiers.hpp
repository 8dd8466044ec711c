#pragma once

#include <cstdint>

#include "heapsnap/graph.hpp"

namespace heapsnap {

/// How little a reference says about why the program keeps something. Lower says more.
enum class Tier : std::uint8_t {
  application,  ///< from a global, and on from there
  handle,       ///< the embedder holds it for the program: timers, sockets, pending tasks
  stack,
  engine,   ///< built-ins, compiled code and hidden classes
  console,  ///< the console and the debugger
};

/// The tier of one strong edge, which leaves `source`. An edge within the engine's own objects
/// counts as `application`: it is the step into them that has the tier.
Tier edge_tier(const Graph& graph, NodeIndex source, EdgeIndex edge);

}  // namespace heapsnap
