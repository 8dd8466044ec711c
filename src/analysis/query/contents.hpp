// What a program would see in a node: its value, items, variables and entries.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "analysis/heap/heap.hpp"

namespace heapsnap {

std::optional<std::string> primitive_value(const Heap& heap, Task& task, NodeIndex node);

/// The edge of this name that a program would mean, or kNoEdge.
EdgeIndex find_member(const Graph& graph, NodeIndex node, std::string_view name);

std::vector<EdgeIndex> array_items(const Graph& graph, NodeIndex node);

/// For a function or a context. An inner variable hides an outer one of the same name.
std::vector<EdgeIndex> visible_variables(const Graph& graph, NodeIndex node);

/// Keys and values, with kNoNode for a missing side; nothing if the node is no collection.
std::optional<std::vector<std::pair<NodeIndex, NodeIndex>>> collection_entries(const Heap& heap,
                                                                               Task& task,
                                                                               NodeIndex node);

}  // namespace heapsnap
