// Which objects the Summary counts: the menu of choices, and what a query's choice means.
#pragma once

#include "commands/explorer/lists.hpp"

namespace heapsnap::commands::explorer {

/// The `id`, `label` and `size` of the largest native contexts.
Json context_rows(const Opened& opened);

/// `groups` of `choices`, each with a `label` and the `only` that asks for it. One that cannot be
/// had gives the `reason` instead.
Json filter_menu(const Asked& asked);

/// The query's `only`, narrowed by its time `range`.
NodeFilter asked_filter(const Asked& asked);

}  // namespace heapsnap::commands::explorer
