#include "leaks/judge/excuses.hpp"

#include <algorithm>

#include "engines/excuses.hpp"
#include "leaks/census/fields.hpp"
#include "leaks/judge/policy.hpp"

namespace heapsnap::leaks {
namespace {

std::string_view excuse_of_tooling(const LastSnapshot& last, NodeIndex node) {
  while (last.tree.tier(last.tree.parent(node)) == Tier::tooling) node = last.tree.parent(node);
  const Excuse* excuse = find_excuse(Excuse::Subject::native, class_part(last.graph().name(node)));
  return excuse != nullptr ? excuse->reason : kConsoleExcuse;
}

const Excuse* excuse_of_field(const LastSnapshot& last, NodeIndex entry) {
  const NodeIndex step = named_step(last, last.tree, entry);
  if (last.tree.edge(step) == kNoEdge) return nullptr;
  const std::string_view field = last.graph().edge_text(last.tree.edge(step));
  if (field == kExportsField) return nullptr;
  NodeIndex owner = last.tree.parent(step);
  // A scope is known by the function that it was reached through.
  while (last.traits.role(owner) == Role::scope && owner != last.graph().root) {
    owner = last.tree.parent(owner);
  }
  return find_excuse(Excuse::Subject::field, field, last.node(owner).script_name());
}

// A ring buffer that was made at its full length, and has yet to wrap around.
bool fills_fixed_slots(const LastSnapshot& last, const Group& group) {
  const auto is_in_fixed_slot = [&](NodeIndex entry) {
    const EdgeIndex edge = last.tree.edge(entry);
    return edge != kNoEdge && last.graph().edge_types[edge] == EdgeType::element &&
           last.history.kept_length.contains(last.tree.parent(entry));
  };
  return !group.last_entries.empty() &&
         2 * group.entries.gained_count() > std::ssize(group.last_entries) &&
         std::ranges::all_of(group.last_entries, is_in_fixed_slot);
}

}  // namespace

std::string_view excuse_for_holder(const LastSnapshot& last, NodeIndex entry, bool is_modest) {
  if (last.tree.tier(entry) == Tier::tooling) return excuse_of_tooling(last, entry);
  const Excuse* excuse = excuse_of_field(last, entry);
  return excuse != nullptr && (excuse->is_bounded || is_modest) ? excuse->reason : "";
}

bool is_runtimes_data(const LastSnapshot& last, const Census& census, const Growth& growth) {
  const auto is_programs = [&](std::uint32_t cell) {
    return is_made_by_program(census.cells()[cell].role);
  };
  if (std::ranges::any_of(growth.cells, is_programs)) return false;
  NodeIndex node = census.cells()[growth.cells.front()].example;
  while (last.tree.parent(node) != last.graph().root) {
    node = last.tree.parent(node);
    const Role role = last.traits.role(node);
    if (role != Role::store && role != Role::system && role != Role::value) {
      return !is_js_object(role);
    }
  }
  return true;
}

std::string_view excuse_for(const LastSnapshot& last, const Census& census, const Growth& growth,
                            NodeIndex entry) {
  const bool is_bulk = has_bulk(growth.gain);
  const bool keeps_pace = growth.trend.is_steady && census.rounds() > 2;
  const std::string_view excuse = excuse_for_holder(last, entry, !is_bulk && !keeps_pace);
  if (!excuse.empty()) return excuse;
  if (growth.course != Course::piles_up) return reason_for(growth.course);
  if (!is_bulk && is_runtimes_data(last, census, growth)) return kRuntimesOwn;
  if (fills_fixed_slots(last, census.groups()[growth.group])) {
    return "fills the empty slots of an array of fixed length";
  }
  return {};
}

}  // namespace heapsnap::leaks
