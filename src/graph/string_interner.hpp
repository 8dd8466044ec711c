#pragma once

#include <cstddef>
#include <functional>
#include <string_view>
#include <unordered_map>

#include "base/text.hpp"
#include "heapsnap/string_pool.hpp"

namespace heapsnap {

/// Adds each distinct text to a pool once.
class StringInterner {
 public:
  explicit StringInterner(StringPool& pool) : pool_(pool) {}

  /// `text` may not be a view into the pool.
  StringIndex intern(std::string_view text) {
    const std::size_t hash = std::hash<std::string_view>{}(text);
    for (auto [entry, end] = by_hash_.equal_range(hash); entry != end; ++entry) {
      if (is_same(entry->second, text)) return entry->second;
    }
    return by_hash_.emplace(hash, pool_.add(text))->second;
  }

 private:
  // The pool mends broken UTF-8.
  bool is_same(StringIndex index, std::string_view text) const {
    return pool_.exact(index) == text || pool_.exact(index) == exact_text(text);
  }

  StringPool& pool_;
  std::unordered_multimap<std::size_t, StringIndex> by_hash_;
};

}  // namespace heapsnap
