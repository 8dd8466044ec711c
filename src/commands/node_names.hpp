// How commands name nodes and references: `@ID` or a bare id, `#N` for a position, `@ID:EDGE`, or a
// class. These throw UsageError or NotFoundError.
#pragma once

#include <string>
#include <string_view>

#include "commands/call.hpp"
#include "heapsnap/snapshot.hpp"

namespace heapsnap::commands {

bool names_a_node(std::string_view text);
bool names_a_reference(std::string_view text);

Node pick_node(const Snapshot& snapshot, std::string_view text);
Reference pick_reference(const Snapshot& snapshot, std::string_view text);
/// In the order of their ids.
NodeList pick_instances(const Snapshot& snapshot, const std::string& class_name);
/// A reference, a node, or the instances of a class.
Release pick_release(const Snapshot& snapshot, const std::string& text);

/// A node, and members to follow from it.
Parameters node_parameters();
/// Where those lead, in the command's `file`.
Node chosen_node(Call& call);

}  // namespace heapsnap::commands
