// The references that a program would see in a node: its members, items and variables.
#pragma once

#include <string_view>
#include <vector>

#include "heapsnap/graph.hpp"

namespace heapsnap {

/// The edge of this name that a program would mean, or kNoEdge.
EdgeIndex find_member(const Graph& graph, NodeIndex node, std::string_view name);

std::vector<EdgeIndex> array_items(const Graph& graph, NodeIndex node);

/// For a function or a context. An inner variable hides an outer one of the same name.
std::vector<EdgeIndex> visible_variables(const Graph& graph, NodeIndex node);

}  // namespace heapsnap
