#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "analysis/heap/heap.hpp"
#include "heapsnap/query.hpp"

namespace heapsnap {

/// Per class, whether it has this name and, if one is given, this location.
std::vector<bool> classes_named(const Classes& classes, std::string_view name,
                                const std::optional<std::optional<Location>>& location);

/// The nodes that match, in the query's order.
std::vector<NodeIndex> find_nodes(const Heap& heap, Task& task, const NodeQuery& query);

}  // namespace heapsnap
