#pragma once

namespace heapsnap {

/// Starts loading memory that will be needed shortly.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
  // GCC finds no effect in a function that only prefetches, and would drop the calls to it.
  __asm__ volatile("");
#endif
}

}  // namespace heapsnap
