#pragma once

#include <cstdint>

#include "heapsnap/graph.hpp"

namespace heapsnap {

/// How little a reference says about why the program keeps something. Lower says more.
enum class Tier : std::uint8_t {
  application,  ///< from a global, and on from there
  detour,       ///< to a node of the document, by way of its layout or the browser's indexes
  handle,       ///< the embedder holds it for the program: timers, sockets, pending tasks
  stack,
  code,     ///< an object's compiled code or hidden class
  engine,   ///< built-ins, and the engine's own tables
  record,   ///< the runtime's list of objects that it does not keep alive
  tooling,  ///< the console, the debugger and the browser's bounded buffers
  missing,  ///< the file has no edge at all
};

/// The tier of one strong edge, which leaves `source`. An edge within the engine's own objects
/// counts as `application`: it is the step into them that has the tier.
Tier edge_tier(const Graph& graph, NodeIndex source, EdgeIndex edge);

}  // namespace heapsnap
