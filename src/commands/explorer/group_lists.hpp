// Lists whose rows each stand for many nodes. A row's key is its position before any sorting.
#pragma once

#include "commands/explorer/lists.hpp"

namespace heapsnap::commands::explorer {

List list_classes(const Asked& asked);
List list_changes(const Asked& asked);
List list_functions(const Asked& asked);
/// With what each gained since the snapshot before.
List list_owners(const Asked& asked);

/// The row of the summary, or of the comparison, that the query's `class` names.
ClassSummary asked_class(const Asked& asked);
ClassDiff asked_change(const Asked& asked);

}  // namespace heapsnap::commands::explorer
