// Users' ignore files hold fingerprints, so what goes into one must never change.
#pragma once

#include <string>

#include "leaks/census/last_snapshot.hpp"

namespace heapsnap::leaks {

/// A hash of the example's class, of the field that holds `entry`, and of that field's owner.
Hash fingerprint(const LastSnapshot& last, NodeIndex entry, NodeIndex example);

/// The field and owner of a node that does not last, found on the way up to one that does.
Hash field_above(const LastSnapshot& last, NodeIndex example);
/// The fingerprint that the example has, or would have, in such a field.
Hash fingerprint_in(const LastSnapshot& last, Hash field, NodeIndex example);

std::string fingerprint_text(Hash hash);

/// Slots and bytes go by the name of the object that they belong to.
NodeIndex namesake(const LastSnapshot& last, NodeIndex node);

}  // namespace heapsnap::leaks
