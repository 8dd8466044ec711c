// Decides which groups of a census grow as leaks do.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/task.hpp"
#include "leaks/census.hpp"
#include "leaks/trend.hpp"

namespace heapsnap::leaks {

/// The fewest nodes that a leak adds in a typical round.
inline constexpr std::int64_t kLeastNodes = 3;

struct GrowingGroup {
  std::uint32_t group = 0;
  std::vector<std::uint32_t> cells{};  ///< those that grow; never empty
  Trend trend{};
  std::string_view excuse{};  ///< why it is no leak after all; usually empty
};

/// `knows_survivors` says whether the last two snapshots were matched by id.
std::vector<GrowingGroup> find_growing_groups(const Census& census, bool knows_survivors,
                                              Task& task);

}  // namespace heapsnap::leaks
