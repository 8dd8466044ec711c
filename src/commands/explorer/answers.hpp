// Answers the page's queries, whichever way they come.
#pragma once

#include <string>

#include "commands/explorer/query.hpp"
#include "commands/explorer/session.hpp"

namespace heapsnap::commands::explorer {

/// No text in the answer has a character that controls or reorders, but for line ends and tabs.
Json answer(const Session& session, const Query& query);

/// The answer as text, or an `error` for the page to show. Throws only Cancelled.
std::string reply(const Session& session, const Json& json);

}  // namespace heapsnap::commands::explorer
