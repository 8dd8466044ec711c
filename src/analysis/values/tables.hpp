// The tables that heapsnap/value_table.hpp describes.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/heap/heap.hpp"
#include "heapsnap/value_table.hpp"

namespace heapsnap {

ValueTable tabulate_fields(const Heap& heap, Task& task, std::span<const NodeIndex> nodes,
                           const std::vector<std::string>& fields);

ValueTable tabulate_entries(const Heap& heap, Task& task, NodeIndex collection,
                            const std::vector<std::string>& fields);

ValueTable tabulate_holders(const Heap& heap, Task& task, std::span<const NodeIndex> nodes);

}  // namespace heapsnap
