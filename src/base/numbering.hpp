#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <utility>
#include <vector>

#include "heapsnap/column.hpp"

namespace heapsnap {

inline std::uint64_t hash_of_parts(std::initializer_list<std::uint64_t> parts) {
  constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  std::uint64_t hash = 0;
  for (const std::uint64_t part : parts) hash = ((hash >> 32) ^ hash ^ part) * kGoldenRatio;
  return hash;
}

/// For keys that are numbers, or hashes already.
inline std::uint64_t hash_of(std::uint64_t key) { return hash_of_parts({key, 0}); }

/// Numbers distinct keys from 0, as they come, where the caller keeps the keys.
///
/// With a million keys, a standard map's nodes take longer than reading the file, and Boost's flat
/// map is newer than the oldest Boost that we build with.
class HashIndex {
 public:
  /// The number for which `is_key(number)` holds, or else the next. The upper half of `full_hash`
  /// must be well mixed.
  template <class IsKey>
  std::uint32_t number(std::uint64_t full_hash, const IsKey& is_key) {
    if (2 * std::size_t{count_} >= slots_.size()) grow();
    const auto hash = std::max<std::uint32_t>(static_cast<std::uint32_t>(full_hash >> 32), 1);
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = hash & mask;
    for (; slots_[at].hash != 0; at = (at + 1) & mask) {
      if (slots_[at].hash == hash && is_key(slots_[at].number)) return slots_[at].number;
    }
    slots_[at] = {hash, count_};
    return count_++;
  }

 private:
  struct Slot {
    std::uint32_t hash;  ///< 0 if it is free
    std::uint32_t number;
  };

  void grow() {
    const Array<Slot> old = std::exchange(slots_, Array<Slot>(2 * slots_.size()));
    const std::size_t mask = slots_.size() - 1;
    for (const Slot& slot : old) {
      if (slot.hash == 0) continue;
      std::size_t at = slot.hash & mask;
      while (slots_[at].hash != 0) at = (at + 1) & mask;
      slots_[at] = slot;
    }
  }

  Array<Slot> slots_{32};
  std::uint32_t count_ = 0;
};

/// A HashIndex that keeps the keys, and hashes them with `hash_of(key)`.
template <class Key>
class Numbering {
 public:
  std::uint32_t number(Key key) {
    const std::uint32_t number =
        index_.number(hash_of(key), [&](std::uint32_t known) { return keys_[known] == key; });
    if (number == keys_.size()) keys_.push_back(std::move(key));
    return number;
  }

  const std::vector<Key>& keys() const { return keys_; }
  std::vector<Key> take_keys() && { return std::move(keys_); }

 private:
  HashIndex index_;
  std::vector<Key> keys_;
};

}  // namespace heapsnap
