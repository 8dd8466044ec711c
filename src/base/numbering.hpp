#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <utility>
#include <vector>

namespace heapsnap {

inline std::uint64_t hash_of_parts(std::initializer_list<std::uint64_t> parts) {
  constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  std::uint64_t hash = 0;
  for (const std::uint64_t part : parts) hash = ((hash >> 32) ^ hash ^ part) * kGoldenRatio;
  return hash;
}

/// Numbers distinct keys from 0, as they come. `hash_of(key)` must mix its upper half well.
///
/// With a million keys, a standard map's nodes take longer than reading the file, and Boost's flat
/// map is newer than the oldest Boost that we build with.
template <class Key>
class Numbering {
 public:
  std::uint32_t number(Key key) {
    if (2 * keys_.size() >= slots_.size()) grow();
    const auto hash = std::max<std::uint32_t>(static_cast<std::uint32_t>(hash_of(key) >> 32), 1);
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = hash & mask;
    for (; slots_[at].hash != 0; at = (at + 1) & mask) {
      if (slots_[at].hash == hash && keys_[slots_[at].number] == key) return slots_[at].number;
    }
    slots_[at] = {hash, static_cast<std::uint32_t>(keys_.size())};
    keys_.push_back(std::move(key));
    return slots_[at].number;
  }

  const std::vector<Key>& keys() const { return keys_; }
  std::vector<Key> take_keys() && { return std::move(keys_); }

 private:
  struct Slot {
    std::uint32_t hash = 0;  ///< 0 if it is free
    std::uint32_t number = 0;
  };

  void grow() {
    const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
    const std::size_t mask = slots_.size() - 1;
    for (const Slot& slot : old) {
      if (slot.hash == 0) continue;
      std::size_t at = slot.hash & mask;
      while (slots_[at].hash != 0) at = (at + 1) & mask;
      slots_[at] = slot;
    }
  }

  std::vector<Key> keys_;
  std::vector<Slot> slots_ = std::vector<Slot>(32);
};

}  // namespace heapsnap
