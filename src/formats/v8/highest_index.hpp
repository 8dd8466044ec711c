#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <tuple>
#include <utility>

#include "heapsnap/error.hpp"
#include "io/byte_reader.hpp"

namespace heapsnap {

/// The highest index that a file has used into some table, and where. A table may come after its
/// users, so one check at the end stands in for a pass over them all, and can still name the place.
class HighestIndex {
 public:
  /// Safe from several threads. `find_offset` is called only if the index may be the highest.
  template <class FindOffset>
  void note(std::uint64_t index, const ByteReader& reader, const FindOffset& find_offset) {
    const std::lock_guard lock(mutex_);
    if (place_ && index < index_) return;
    const std::uint64_t offset = find_offset();
    if (place_ && index == index_ && offset > place_->offset) return;
    index_ = index;
    place_ = {reader.file(), reader.section(), offset};
  }

  /// How many items the table must have.
  std::uint64_t needed() const { return place_ ? index_ + 1 : 0; }

  /// Throws InputError unless every index was below `count`. `item` says what the table holds.
  void require_below(std::uint64_t count, const std::string& item) const {
    if (!place_ || index_ < count) return;
    throw InputError(InputError::Kind::malformed, *place_,
                     item + " " + std::to_string(index_) + " is out of range: the file has " +
                         std::to_string(count) + " " + item + (count == 1 ? "" : "s"));
  }

 private:
  std::mutex mutex_;
  std::uint64_t index_ = 0;
  std::optional<InputError::Place> place_;
};

}  // namespace heapsnap
