#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "heapsnap/error.hpp"

namespace heapsnap {

/// Maps a file's type numbers to ours, by name: producers order their lists differently.
template <class Type>
class TypeTable {
 public:
  /// Names that `known` lacks are added to it. Numbers beyond `listed` give `unlisted`.
  TypeTable(const std::vector<std::string>& listed, std::vector<std::string>& known, Type unlisted,
            const InputError::Place& place) {
    if (listed.size() > kMostTypes) {
      throw InputError(InputError::Kind::limit, place,
                       "there are over " + std::to_string(kMostTypes) + " types");
    }
    types_.fill(unlisted);
    for (std::size_t number = 0; number < listed.size(); ++number) {
      const auto found = std::ranges::find(known, listed[number]);
      types_[number] = static_cast<Type>(found - known.begin());
      if (found == known.end()) known.push_back(listed[number]);
    }
  }

  Type operator[](std::uint32_t number) const { return types_[std::min(number, kMostTypes)]; }

 private:
  static constexpr std::uint32_t kMostTypes = 200;

  std::array<Type, kMostTypes + 1> types_{};
};

}  // namespace heapsnap
