#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "analysis/heap/heap.hpp"
#include "waste/ledger.hpp"

namespace heapsnap {

/// The strings and plain data that occur more than once.
class Duplicates {
 public:
  enum class Kind : std::uint8_t {
    strings,
    equal_objects,
    similar_objects,  ///< equal in all that the file has, which is most of them
  };

  Duplicates(const Heap& heap, Task& task);

  /// Takes every copy but the first, with all that it alone holds.
  void record(Kind kind, WasteLedger& ledger) const;

 private:
  struct Copy {
    std::uint64_t group;     ///< a hash of the contents, and later a number
    std::uint32_t position;  ///< in the dominator tree's preorder
    Kind kind;
    bool is_certain;
  };

  const DominatorTree& tree_;
  std::vector<Copy> copies_;     // by position
  std::size_t group_count_ = 0;  // more than any group's number
};

}  // namespace heapsnap
