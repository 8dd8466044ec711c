// The leak search in one series, taken in the order given.
#pragma once

#include <cstddef>
#include <vector>

#include "heapsnap/leaks.hpp"
#include "leaks/series/order.hpp"

namespace heapsnap::leaks {

struct SearchResult {
  LeakReport report;
  std::vector<Stamp> stamps;
};

/// `count` is at least 1.
SearchResult search(std::size_t count, const SnapshotLoader& load, const LeakOptions& options);

}  // namespace heapsnap::leaks
