#include "leaks/judge/excuses.hpp"

#include <algorithm>
#include <string>

#include "engines/excuses.hpp"
#include "engines/module_names.hpp"
#include "leaks/census/fields.hpp"
#include "leaks/judge/policy.hpp"

namespace heapsnap::leaks {
namespace {

// How many literals, collections and scopes may lie between a field and the object that owns it.
constexpr int kDeepestOwnedField = 8;

std::string_view excuse_of_tooling(const LastSnapshot& last, NodeIndex node) {
  while (last.tree.tier(last.tree.parent(node)) == Tier::tooling) node = last.tree.parent(node);
  const Excuse* excuse = find_excuse(Excuse::Subject::native, class_part(last.graph().name(node)));
  return excuse != nullptr ? excuse->reason : kConsoleExcuse;
}

// The script whose object, variable or literal holds a node. A module's exports have none, since
// the loader above them only keeps them for the program.
std::string owner_above(const LastSnapshot& last, NodeIndex node) {
  for (int left = kDeepestOwnedField; left > 0; --left) {
    const EdgeIndex edge = last.tree.edge(node);
    if (edge == kNoEdge || last.graph().edge_text(edge) == nodejs::kExports) break;
    node = last.tree.parent(node);
    const Role role = last.traits.role(node);
    if (std::string script(last.node(node).script_name()); !script.empty()) {
      std::ranges::replace(script, '\\', '/');
      return script;
    }
    if (role == Role::instance) return "class " + std::string(last.graph().name(node));
    if (!is_js_object(role) && role != Role::store) break;
  }
  return {};
}

const Excuse* excuse_of_field(const LastSnapshot& last, NodeIndex entry) {
  const NodeIndex step = named_step(last, last.tree, entry);
  if (last.tree.edge(step) == kNoEdge) return nullptr;
  return find_excuse(Excuse::Subject::field, last.graph().edge_text(last.tree.edge(step)),
                     owner_above(last, step));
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

std::string_view excuse_for_holder(const LastSnapshot& last, NodeIndex entry, Holding holding) {
  if (last.tree.tier(entry) == Tier::tooling) return excuse_of_tooling(last, entry);
  const Excuse* excuse = excuse_of_field(last, entry);
  const bool applies = excuse != nullptr &&
                       (excuse->extent != Excuse::Extent::modest || holding.is_modest) &&
                       (excuse->extent != Excuse::Extent::data || holding.is_data);
  return applies ? excuse->reason : "";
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
  const bool keeps_pace = growth.trend.is_steady && census.rounds() > 2 &&
                          trend_of(growth.gain.sizes).typical_rise >= kPolicy.least_listed_size;
  const bool is_data = std::ranges::none_of(growth.cells, [&](std::uint32_t cell) {
    return last.graph().node_types[census.cells()[cell].example] == NodeType::closure;
  });
  const std::string_view excuse =
      excuse_for_holder(last, entry, {!is_bulk && !keeps_pace, is_data});
  if (!excuse.empty()) return excuse;
  if (growth.course != Course::piles_up) return reason_for(growth.course);
  if (!is_bulk && is_runtimes_data(last, census, growth)) return kRuntimesOwn;
  if (fills_fixed_slots(last, census.groups()[growth.group])) {
    return "fills the empty slots of an array of fixed length";
  }
  return {};
}

}  // namespace heapsnap::leaks
