// The answers that the page draws as cards: a command's JSON, with rows for the examples.
#pragma once

#include "commands/explorer/query.hpp"
#include "commands/explorer/session.hpp"

namespace heapsnap::commands::explorer {

Json leak_cards(const Session& session, const Query& query);
Json waste_cards(const Session& session, const Query& query);

}  // namespace heapsnap::commands::explorer
