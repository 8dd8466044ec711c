// What the second pane shows about the heap, an object or a class.
#pragma once

#include "commands/explorer/lists.hpp"

namespace heapsnap::commands::explorer {

Json about_heap(const Asked& asked);
Json about_object(const Asked& asked);
/// An object, as `console.log` would print it.
Json about_value(const Asked& asked);
/// The paths that hold a class's objects.
Json about_holders(const Asked& asked);
/// What would go without the query's `reference`, `node` or `class`.
Json about_release(const Asked& asked);

}  // namespace heapsnap::commands::explorer
