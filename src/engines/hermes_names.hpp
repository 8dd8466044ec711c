// What sets the snapshots of Hermes, React Native's engine, apart from V8's.
#pragma once

#include "heapsnap/graph.hpp"

namespace heapsnap::hermes {

/// Hermes lists each of an object's first fields twice: by its name, and as a slot.
inline bool is_field_slot(const Graph& graph, EdgeIndex edge) {
  return graph.edge_types[edge] == EdgeType::internal &&
         graph.edge_text(edge).starts_with("directProp");
}

}  // namespace heapsnap::hermes
