#pragma once

#include <cstddef>
#include <span>

#include "heapsnap/column.hpp"

namespace heapsnap {

/// A vector for large scratch lists. It grows without copying, and its memory goes straight back
/// to the system, where the allocator would keep a std::vector's.
template <class T>
class GrowingArray {
 public:
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  const T& operator[](std::size_t position) const { return items_[position]; }
  T& operator[](std::size_t position) { return items_[position]; }
  std::span<const T> items() const { return {items_.data(), size_}; }
  void clear() { size_ = 0; }

  void push_back(T item) {
    if (size_ == items_.size()) items_.resize(2 * size_ + 1024);
    items_[size_++] = item;
  }

 private:
  Array<T> items_;
  std::size_t size_ = 0;
};

}  // namespace heapsnap
