// Work on all of a graph's columns alike.
#pragma once

#include <cstdint>

#include "heapsnap/graph.hpp"

namespace heapsnap {

/// Calls `visit` with the name of each Column, NumberColumn and vector of plain records, and with
/// that member of each graph. The names are the tags of an index's sections, and cannot change.
template <class Visit, class... Graphs>
void for_each_column(const Visit& visit, Graphs&... graphs) {
  visit("node_types", graphs.node_types...);
  visit("node_names", graphs.node_names...);
  visit("node_ids", graphs.node_ids...);
  visit("self_sizes", graphs.self_sizes...);
  visit("native_sizes", graphs.native_sizes...);
  visit("detachedness", graphs.detachedness...);
  visit("trace_node_ids", graphs.trace_node_ids...);
  visit("first_edges", graphs.first_edges...);
  visit("edge_types", graphs.edge_types...);
  visit("edge_names", graphs.edge_names...);
  visit("edge_targets", graphs.edge_targets...);
  visit("locations", graphs.locations...);
  visit("located_nodes", graphs.located_nodes...);
  visit("trace_functions", graphs.trace_functions...);
  visit("samples", graphs.samples...);
  visit("scopes", graphs.scopes...);
  visit("scope_variables", graphs.scope_variables...);
  visit("scope_uses", graphs.scope_uses...);
}

/// Whether the three lists of scopes agree with each other, and name real nodes and strings.
bool has_sound_scopes(const Graph& graph);

}  // namespace heapsnap
