#pragma once

#include <cstdint>

#include "analysis/heap/heap.hpp"

namespace heapsnap {

/// What a string, or an object of plain data with all that it alone holds, looks like.
struct Likeness {
  std::uint64_t hash;    ///< 0 for a node that is like no other
  std::uint16_t known;   ///< the values in it that the file has, up to a limit
  std::uint16_t doubts;  ///< those that it lacks, and empty collections that may be yet to fill
  bool is_unsure;        ///< whether nodes with this hash may differ all the same
};

NodeColumn<Likeness> find_likenesses(const Heap& heap, Task& task);

}  // namespace heapsnap
