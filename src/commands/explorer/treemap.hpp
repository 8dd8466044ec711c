#pragma once

#include "commands/explorer/lists.hpp"

namespace heapsnap::commands::explorer {

/// The `tree` of the largest that the query's `node` dominates, and some of the dominators `above`.
Json treemap_tiles(const Asked& asked);

}  // namespace heapsnap::commands::explorer
