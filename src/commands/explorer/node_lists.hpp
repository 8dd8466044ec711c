// Lists whose rows are nodes, or references and the nodes at their ends.
#pragma once

#include "commands/explorer/lists.hpp"

namespace heapsnap::commands::explorer {

List list_instances(const Asked& asked);
/// The new and the deleted instances of a class.
List list_changed(const Asked& asked);
List list_owned(const Asked& asked);
/// `@ID`, or `#N` for a position, as on the command line. In a comparison an id may be the base's.
List list_lookup(const Asked& asked);
List list_members(const Asked& asked);
/// The reference that `first` names, which is on the path from the root, leads the list.
List list_retainers(const Asked& asked);

/// The instances in a row of the summary, or the new ones in a row of a comparison.
NodeList nodes_of_class(const Asked& asked);

}  // namespace heapsnap::commands::explorer
