// The tables that heapsnap/value_table.hpp describes.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "analysis/heap/heap.hpp"
#include "heapsnap/value_table.hpp"

namespace heapsnap {

/// The rows that are worth their objects' previews. Types and counts are always those of all.
struct ShownRows {
  std::size_t skip = 0;
  std::size_t count = SIZE_MAX;

  bool contain(std::size_t row) const { return row >= skip && row - skip < count; }
};

ValueTable tabulate_fields(const Heap& heap, Task& task, std::span<const NodeIndex> nodes,
                           const std::vector<std::string>& fields, ShownRows shown = {});

ValueTable tabulate_entries(const Heap& heap, Task& task, NodeIndex collection,
                            const std::vector<std::string>& fields, ShownRows shown = {});

inline constexpr std::size_t kHoldersWithPaths = 100;

ValueTable tabulate_holders(const Heap& heap, Task& task, std::span<const NodeIndex> nodes,
                            ShownRows with_paths = {0, kHoldersWithPaths});

}  // namespace heapsnap
