// Queries that a command of the table answers, about the session's own snapshots.
#pragma once

#include "commands/explorer/query.hpp"
#include "commands/explorer/session.hpp"

namespace heapsnap::commands::explorer {

/// The JSON of the command that `command`, or else `kind`, names. The query's other keys are its
/// parameters, but `snapshot` and `base` stand for its files. Without them, it gets them all.
/// `count` is its `top`, and the answer has the full `row_counts` too.
/// Throws UsageError for a command or parameter that would open any other file.
Json command_result(const Session& session, const Query& query);

}  // namespace heapsnap::commands::explorer
