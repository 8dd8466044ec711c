// Hashes of 64 bits that are the same on every machine. Users' fingerprints are made with them, so
// they must never change.
#pragma once

#include <cstdint>
#include <string_view>

namespace heapsnap {

using Hash = std::uint64_t;

/// FNV-1a.
constexpr Hash hash_text(std::string_view text) {
  Hash hash = 0xcbf29ce484222325;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return hash;
}

/// SplitMix64's finaliser.
constexpr Hash combine(Hash first, Hash second) {
  Hash hash = first * 0x9e3779b97f4a7c15 + second;
  hash = (hash ^ hash >> 30) * 0xbf58476d1ce4e5b9;
  hash = (hash ^ hash >> 27) * 0x94d049bb133111eb;
  return hash ^ hash >> 31;
}

}  // namespace heapsnap
