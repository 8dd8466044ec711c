// The order in which snapshots were taken, by what they themselves say.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "heapsnap/snapshot.hpp"

namespace heapsnap::leaks {

struct Stamp {
  std::string name;
  std::uint64_t content = 0;             ///< equal for copies of one snapshot
  std::optional<std::uint64_t> last_id;  ///< if its ids rise with time, and are the series' own
  std::string time{};                    ///< from its record, if it has one
};

Stamp stamp_of(const Snapshot& snapshot, bool has_related_ids);

/// Positions in a series.
using Order = std::vector<std::size_t>;

/// Oldest first, if their ids or their records tell.
std::optional<Order> order_by_age(std::span<const Stamp> stamps);

/// The position of the first snapshot that this one is a copy of, or else its own.
std::size_t original_of(std::span<const Stamp> stamps, std::size_t position);

}  // namespace heapsnap::leaks
