// The answers that the page draws as cards: a command's JSON, with rows for the examples.
#pragma once

#include "commands/explorer/lists.hpp"

namespace heapsnap::commands::explorer {

Json leak_cards(const Session& session);
Json waste_cards(const Asked& asked);

}  // namespace heapsnap::commands::explorer
