#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "base/numbering.hpp"
#include "base/text.hpp"
#include "heapsnap/string_pool.hpp"

namespace heapsnap {

/// Adds each distinct text to a pool once.
class StringInterner {
 public:
  explicit StringInterner(StringPool& pool) : pool_(pool) {}

  /// `text` may not be a view into the pool.
  StringIndex intern(std::string_view text) {
    const std::uint32_t number =
        index_.number(hash_of(std::hash<std::string_view>{}(text)),
                      [&](std::uint32_t known) { return is_same(strings_[known], text); });
    if (number == strings_.size()) strings_.push_back(pool_.add(text));
    return strings_[number];
  }

 private:
  // The pool mends broken UTF-8.
  bool is_same(StringIndex index, std::string_view text) const {
    return pool_.exact(index) == text || pool_.exact(index) == exact_text(text);
  }

  StringPool& pool_;
  HashIndex index_;
  std::vector<StringIndex> strings_;  // by their number in the index
};

}  // namespace heapsnap
