#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <new>

#include "graph/prefetch.hpp"
#include "heapsnap/column.hpp"

namespace heapsnap {

/// Many growing lists of numbers from 1 to 2^31, in one array. Most are very short and a few are
/// huge, so a list is a chain of blocks that grow: it costs little more than four bytes a number,
/// and reads in order. A list is named by the position of its last number, or 0 while it is empty.
class RetainerLists {
 public:
  RetainerLists() : cells_(4 * kLargestBlock) {}

  /// Returns the list's new name.
  std::uint32_t append(std::uint32_t list, std::uint32_t number) {
    // The cell after a block is never zero: it is the next block's link, or the end mark.
    if (list == 0 || cells_[list + 1] != 0) list = add_block(list);
    cells_[++list] = number;
    return list;
  }

  void prefetch_list(std::uint32_t list) const { prefetch(&cells_[list]); }

  /// Visits a list's numbers, last first.
  template <class Function>
  void for_each(std::uint32_t list, const Function& function) const {
    while (list != 0) {
      if ((cells_[list] & kLinkMark) == 0) {
        function(cells_[list--]);
      } else {
        list = previous_block(list);
      }
    }
  }

 private:
  static constexpr std::uint32_t kLinkMark = std::uint32_t{1} << 31;
  static constexpr std::size_t kLargestBlock = 64;

  // Blocks have an even size, so a block's last position is odd and a link can drop its low bit.
  std::uint32_t previous_block(std::uint32_t link_position) const {
    const std::uint32_t half = cells_[link_position] & ~kLinkMark;
    return half == 0 ? 0 : 2 * half + 1;
  }

  // Returns the position of the new block's link.
  std::uint32_t add_block(std::uint32_t list) {
    std::size_t size = 2;
    for (std::uint32_t at = list; at != 0 && (cells_[at] & kLinkMark) == 0; --at) ++size;
    size = std::min(size + size % 2, kLargestBlock);
    const std::size_t start = end_;
    end_ += size;
    if (end_ >= std::numeric_limits<std::uint32_t>::max()) throw std::bad_alloc();
    if (end_ >= cells_.size()) cells_.resize(2 * end_);
    cells_[start] = kLinkMark | list / 2;
    cells_[end_] = kLinkMark;
    return static_cast<std::uint32_t>(start);
  }

  Array<std::uint32_t> cells_;
  std::size_t end_ = 2;
};

}  // namespace heapsnap
