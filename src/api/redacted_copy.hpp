#pragma once

#include "analysis/rewrite/redaction_rules.hpp"
#include "heapsnap/snapshot.hpp"

namespace heapsnap {

/// A snapshot in memory under the Redactor's rules, except that the names of exports, URLs and the
/// paths of scripts stay, without their queries and credentials. Nodes and edges keep their
/// indexes. The snapshots of a series need the same `tokens`.
Snapshot without_values(const Snapshot& snapshot, Tokens& tokens);

}  // namespace heapsnap
