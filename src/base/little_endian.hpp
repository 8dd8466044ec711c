#pragma once

#include <cstddef>
#include <string_view>

namespace heapsnap {

/// The unsigned integer at `offset`, which must lie within `bytes`.
template <class T>
T little_endian(std::string_view bytes, std::size_t offset = 0) {
  T value = 0;
  for (std::size_t i = sizeof(T); i-- != 0;) {
    value = static_cast<T>(value << 8 | static_cast<unsigned char>(bytes[offset + i]));
  }
  return value;
}

}  // namespace heapsnap
