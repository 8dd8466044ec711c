// Growth that does pile up, but is none of the program's doing.
#pragma once

#include <string_view>

#include "leaks/census/census.hpp"
#include "leaks/judge/verdict.hpp"

namespace heapsnap::leaks {

inline constexpr std::string_view kRuntimesOwn =
    "the runtime's own buffers, which hold nothing of the program's";

/// What a holder has, in the terms of Excuse::Extent.
struct Holding {
  bool is_modest;
  bool is_data;
};

/// Why it is no leak that `entry` is held where it is. Usually empty.
std::string_view excuse_for_holder(const LastSnapshot& last, NodeIndex entry, Holding holding);

/// Whether a growth has nothing in it that only the program can make, and no object of the
/// program's holds it.
bool is_runtimes_data(const LastSnapshot& last, const Census& census, const Growth& growth);

/// Why a growth is no leak of the program's. Empty for a leak. `entry` is where a path enters it.
std::string_view excuse_for(const LastSnapshot& last, const Census& census, const Growth& growth,
                            NodeIndex entry);

}  // namespace heapsnap::leaks
