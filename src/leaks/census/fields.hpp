// Finds the field or variable that holds a node, as the program's author knows it.
#pragma once

#include "leaks/census/last_snapshot.hpp"

namespace heapsnap::leaks {

/// Whether a name such as `s3Clients` can be a field. For fingerprints it never is.
enum class Digits : bool { in_fields, only_in_keys };

/// Whether the edge of `tree` that leads to `node` is a field or variable.
bool is_in_field(const LastSnapshot& last, const PathTree& tree, NodeIndex node,
                 Digits digits = Digits::in_fields);

/// The entry itself, or else the collection above it, that a field or variable points at in
/// `tree`. Where there is none, as with the browser's lists of listeners, the entry.
NodeIndex named_step(const LastSnapshot& last, const PathTree& tree, NodeIndex entry,
                     Digits digits = Digits::in_fields);

/// The nearest node above this one that is not a store.
NodeIndex owner_of(const LastSnapshot& last, const PathTree& tree, NodeIndex node);

}  // namespace heapsnap::leaks
