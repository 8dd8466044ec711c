// What a report carries in place of a server: the answers that a reader is likeliest to want.
#pragma once

#include <cstddef>

#include "commands/explorer/session.hpp"
#include "report/json.hpp"

namespace heapsnap::commands::explorer {

/// The `answers`, with `top` rows of each list and more of classes, and what was `cut`.
report::Json stored_answers(const Session& session, std::size_t top);

}  // namespace heapsnap::commands::explorer
