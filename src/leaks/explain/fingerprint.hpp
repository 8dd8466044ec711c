// Users' ignore files hold fingerprints, so what goes into one must never change.
#pragma once

#include <string>
#include <unordered_map>

#include "leaks/census/last_snapshot.hpp"

namespace heapsnap::leaks {

/// A hash of the example's class, of the field that holds `entry`, and of that field's owner.
Hash fingerprint(const LastSnapshot& last, NodeIndex entry, NodeIndex example);

/// Finds the field and owner of nodes that do not last, on the way up to one that does.
class FieldFinder {
 public:
  explicit FieldFinder(const LastSnapshot& last) : last_(last) {}

  Hash above(NodeIndex example);

 private:
  const LastSnapshot& last_;
  std::unordered_map<NodeIndex, Hash> known_;  // so that a long chain is climbed once
};

/// The fingerprint that the example has, or would have, in such a field.
Hash fingerprint_in(const LastSnapshot& last, Hash field, NodeIndex example);

std::string fingerprint_text(Hash hash);

/// Slots and bytes go by the name of the object that they belong to.
NodeIndex namesake(const LastSnapshot& last, NodeIndex node);

}  // namespace heapsnap::leaks
