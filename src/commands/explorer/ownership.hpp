// What the Owners view shows, with the grouping that a query's `by` names.
#pragma once

#include <optional>
#include <vector>

#include "commands/explorer/lists.hpp"
#include "heapsnap/owners.hpp"

namespace heapsnap::commands::explorer {

/// Against the snapshot before, if there is one. The largest is first.
std::vector<OwnerChange> owner_changes(const Asked& asked);

/// What an owner's row has besides its figures.
Json owner_details(const Owner& owner);

/// The values of the `owner`'s variables, and its other outermost nodes.
/// Throws NotFoundError if there is no such owner.
NodeList owned_nodes(const Asked& asked);

/// The last reference on the path from the root, which gives a variable's name.
std::optional<Reference> holding_reference(const Node& node);

}  // namespace heapsnap::commands::explorer
