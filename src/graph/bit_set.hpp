#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "heapsnap/column.hpp"

namespace heapsnap {

/// A set of indexes, one bit each, so that marks on a large graph stay in the cache.
template <class Index>
class BitSet {
 public:
  BitSet() = default;
  explicit BitSet(std::size_t size) : words_(size / 64 + 1) {}

  bool contains(Index index) const { return (words_[raw(index) / 64] & bit(index)) != 0; }
  void insert(Index index) { words_[raw(index) / 64] |= bit(index); }
  /// Has no branch to mispredict.
  void insert_if(Index index, bool condition) {
    words_[raw(index) / 64] |= static_cast<std::uint64_t>(condition) << (raw(index) % 64);
  }
  void erase(Index index) { words_[raw(index) / 64] &= ~bit(index); }
  void clear() { std::ranges::fill(words_, 0); }

  /// Inserts the index, and says whether it was new.
  bool visit(Index index) {
    if (contains(index)) return false;
    insert(index);
    return true;
  }

  BitSet copy() const {
    BitSet result;
    result.words_.resize(words_.size());
    std::ranges::copy(words_, result.words_.begin());
    return result;
  }

  /// Calls `function` on each member, in rising order.
  template <class Function>
  void for_each(const Function& function) const {
    for (std::size_t word = 0; word < words_.size(); ++word) {
      for_each_bit(word, words_[word], function);
    }
  }

  /// Likewise, from `start` up to but not including `end`.
  template <class Function>
  void for_each(std::size_t start, std::size_t end, const Function& function) const {
    for (std::size_t word = start / 64; word * 64 < end; ++word) {
      for_each_bit(word, words_[word] & below(end, word) & ~below(start, word), function);
    }
  }

  /// Calls `function` on each index below `end` that is no member.
  template <class Function>
  void for_each_absent(std::size_t end, const Function& function) const {
    for (std::size_t word = 0; word * 64 < end; ++word) {
      for_each_bit(word, ~words_[word] & below(end, word), function);
    }
  }

 private:
  template <class Function>
  static void for_each_bit(std::size_t word, std::uint64_t bits, const Function& function) {
    for (; bits != 0; bits &= bits - 1) {
      function(static_cast<Index>(word * 64 + static_cast<std::size_t>(std::countr_zero(bits))));
    }
  }

  // The bits of a word that stand for indexes below `limit`.
  static std::uint64_t below(std::size_t limit, std::size_t word) {
    if (limit / 64 == word) return (std::uint64_t{1} << (limit % 64)) - 1;
    return limit / 64 > word ? ~std::uint64_t{0} : 0;
  }

  static std::uint64_t bit(Index index) { return std::uint64_t{1} << (raw(index) % 64); }

  Array<std::uint64_t> words_;
};

using NodeSet = BitSet<NodeIndex>;
using EdgeSet = BitSet<EdgeIndex>;

}  // namespace heapsnap
