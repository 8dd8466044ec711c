#include "io/wrappers.hpp"

#include <algorithm>

#include "base/limits.hpp"

namespace heapsnap {

std::size_t Decompressor::read(std::span<char> buffer) {
  constexpr std::size_t kLongestStep = std::size_t{1} << 20;
  while (const auto count = unpack(buffer.first(std::min(buffer.size(), kLongestStep)))) {
    unpacked_bytes_ += *count;
    if (unpacked_bytes_ > kFreeExpansionBytes + kMaxExpansion * input_.stored_offset()) {
      throw SourceError(
          InputError::Kind::limit,
          "the " + std::string(name_) + " expands to over " + std::to_string(kMaxExpansion) +
              " times its size, which is the limit; if you trust it, unpack it first");
    }
    if (*count != 0) return *count;
  }
  return 0;
}

bool Decompressor::more_follows() {
  for (std::string_view ahead = input_.peek(); !ahead.empty(); ahead = input_.peek()) {
    if (ahead[0] != '\0') return true;
    input_.skip(std::min(ahead.size(), ahead.find_first_not_of('\0')));
  }
  return false;
}

void Decompressor::fail_cut_off() const {
  throw SourceError(InputError::Kind::truncated, "the " + std::string(name_) +
                                                     " is cut off at compressed byte " +
                                                     std::to_string(input_.offset()));
}

void Decompressor::fail_damaged(std::string_view cause) const {
  throw SourceError(InputError::Kind::malformed,
                    "the " + std::string(name_) + " is damaged at compressed byte " +
                        std::to_string(input_.offset()) + ": " + std::string(cause));
}

}  // namespace heapsnap
