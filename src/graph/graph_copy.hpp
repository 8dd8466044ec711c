#pragma once

#include "heapsnap/graph.hpp"

namespace heapsnap {

/// A Graph has no copy constructor, so that none is copied by accident.
Graph copy_graph(const Graph& from);

}  // namespace heapsnap
