// The leak search in one series, which may be out of order or hold copies.
#pragma once

#include <cstdint>
#include <vector>

#include "heapsnap/leaks.hpp"
#include "leaks/series/records.hpp"

namespace heapsnap::leaks {

/// A folder's snapshots are put in order without a word. Of named ones, the caller is told.
enum class Origin : std::uint8_t { named, numbered_folder, unnumbered_folder };

struct GivenSeries {
  SnapshotLoader load;
  std::vector<CaptureRecord> records;  ///< one for each snapshot
  Origin origin = Origin::named;
};

LeakReport search_in_order(const GivenSeries& series, const LeakOptions& options);

}  // namespace heapsnap::leaks
