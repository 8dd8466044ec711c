#include "heapsnap/call_tree.hpp"

namespace heapsnap {

Cost& Cost::operator+=(const Cost& other) {
  count += other.count;
  size += other.size;
  live_count += other.live_count;
  live_size += other.live_size;
  time_us += other.time_us;
  return *this;
}

}  // namespace heapsnap
