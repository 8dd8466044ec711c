#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "analysis/figures/classes.hpp"
#include "base/numbering.hpp"

namespace heapsnap {

inline std::uint64_t hash_of(const ClassKey& key) {
  const Location place = key.location.value_or(Location{});
  return hash_of_parts(
      {std::hash<std::string>{}(key.exact_name), place.script_id, place.line, place.column});
}

using ClassNumbering = Numbering<ClassKey>;

}  // namespace heapsnap
