#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <new>

#include "base/system.hpp"
#include "heapsnap/column.hpp"

namespace heapsnap {
namespace {

#ifdef HEAPSNAP_SANITIZED
// The sanitizers watch only what comes from malloc.
constexpr std::size_t kSmallestMapping = std::numeric_limits<std::size_t>::max();
#else
constexpr std::size_t kSmallestMapping = std::size_t{128} << 10;
#endif

bool is_mapped(std::size_t size) { return size >= kSmallestMapping; }

void* allocate_zeros(std::size_t size) {
  if (size == 0) return nullptr;
  if (is_mapped(size)) return system::map_pages(size);
  void* block = std::calloc(size, 1);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

void release_block(void* block, std::size_t size) {
  if (is_mapped(size)) {
    system::unmap_pages(block, size);
  } else {
    std::free(block);
  }
}

}  // namespace

Memory::~Memory() { release_block(data_, size_); }

void Memory::resize(std::size_t size) {
  if (size == size_) return;
  if (is_mapped(size_) && is_mapped(size)) {
    data_ = system::remap_pages(data_, size_, size);
  } else {
    void* block = allocate_zeros(size);
    if (block != nullptr && data_ != nullptr) std::memcpy(block, data_, std::min(size, size_));
    release_block(data_, size_);
    data_ = block;
  }
  size_ = size;
}

}  // namespace heapsnap
