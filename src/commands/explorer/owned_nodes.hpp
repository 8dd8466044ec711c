// What a row of the Owners view opens into.
#pragma once

#include <optional>
#include <string_view>

#include "commands/explorer/session.hpp"
#include "heapsnap/owners.hpp"

namespace heapsnap::commands::explorer {

/// The values of an owner's variables, and its other outermost nodes. `name` is as the page has it.
/// Throws NotFoundError if there is no such owner.
NodeList owned_nodes(const Opened& opened, OwnerGrouping by, std::string_view name);

/// The last reference on the path from the root, which gives a variable's name.
std::optional<Reference> holding_reference(const Node& node);

}  // namespace heapsnap::commands::explorer
