#include "leaks/excuses.hpp"

#include <algorithm>
#include <optional>

#include "engines/v8_names.hpp"
#include "leaks/references.hpp"

namespace heapsnap::leaks {
namespace {

// How far above a node the variable that holds its collection may be.
constexpr int kDeepestVariable = 4;

std::string_view excuse_of_tooling(const LastSnapshot& last, NodeIndex node) {
  const HoldingTree& tree = last.tree;
  while (tree.holds[tree.parents[node]] == Hold::tooling) node = tree.parents[node];
  return tooling_excuse(last.traits, tree.parents[node], tree.edges[node]);
}

std::string_view excuse_of_variable(const LastSnapshot& last, NodeIndex node) {
  for (int left = kDeepestVariable; left > 0 && node != last.graph().root; --left) {
    const std::string_view excuse =
        excuse_for_variable(last.graph().edge_text(last.tree.edges[node]));
    if (!excuse.empty()) return excuse;
    node = last.tree.parents[node];
  }
  return {};
}

// The role of the holder of a group that has nothing in it that only the program can make.
std::optional<Role> holder_of_mere_data(const LastSnapshot& last, const Census& census,
                                        const GrowingGroup& growing) {
  const auto is_programs = [&](std::uint32_t cell) {
    return is_made_by_program(census.cells()[cell].role);
  };
  if (std::ranges::any_of(growing.cells, is_programs)) return std::nullopt;
  NodeIndex node = last.graph().source(census.cells()[growing.cells.front()].example);
  for (;; node = last.tree.parents[node]) {
    const Role role = last.traits.role(node);
    if (node == last.graph().root ||
        (role == Role::system && v8::is_native_context(last.graph().name(node)))) {
      return Role::root;
    }
    if (role != Role::store && role != Role::system && role != Role::value) return role;
  }
}

// Whether the field that holds an entry belongs to the runtime's module loader.
bool is_held_by_loader(LastSnapshot& last, NodeIndex entry) {
  const NodeIndex step = named_step(last, last.tree, entry);
  if (last.graph().edge_text(last.tree.edges[step]) == kExportsField) return false;
  NodeIndex owner = last.tree.parents[step];
  // A scope is known by the function that it was reached through.
  while (last.traits.role(owner) == Role::scope && owner != last.graph().root) {
    owner = last.tree.parents[owner];
  }
  return is_loader_script(last.node(owner).script_name());
}

// A ring buffer that was made at its full length, and has yet to wrap around.
bool fills_fixed_slots(const LastSnapshot& last, const Group& group) {
  const auto is_in_fixed_slot = [&](NodeIndex entry) {
    return last.graph().edge_types[last.tree.edges[entry]] == EdgeType::element &&
           last.history.kept_length.contains(last.tree.parents[entry]);
  };
  return !group.last_entries.empty() &&
         2 * growth(group.entries) > static_cast<std::int64_t>(group.last_entries.size()) &&
         std::ranges::all_of(group.last_entries, is_in_fixed_slot);
}

}  // namespace

std::string_view excuse_for_holder(LastSnapshot& last, NodeIndex entry, bool trusts_loader) {
  if (last.tree.holds[entry] == Hold::tooling) return excuse_of_tooling(last, entry);
  if (trusts_loader && is_held_by_loader(last, entry)) {
    return "the runtime's records of the modules that have loaded";
  }
  return excuse_of_variable(last, entry);
}

bool is_engines_own(const LastSnapshot& last, const Census& census, const GrowingGroup& growing) {
  const auto is_native = [&](std::uint32_t cell) {
    return census.cells()[cell].role == Role::native;
  };
  return holder_of_mere_data(last, census, growing) == Role::root &&
         !census.groups()[growing.group].is_tooling &&
         std::ranges::none_of(growing.cells, is_native);
}

std::string_view excuse_for(LastSnapshot& last, const Census& census, const GrowingGroup& growing,
                            std::uint32_t cell, NodeIndex entry) {
  // Loading modules under ever new names is a leak, but it goes at the pace of the work.
  const Trend trend = trend_of(census.cells()[cell].counts, kLeastNodes);
  const bool keeps_pace = trend.is_regular && trend.rising_rounds > 1;
  const std::string_view excuse = excuse_for_holder(last, entry, !keeps_pace);
  if (!excuse.empty()) return excuse;
  if (const auto holder = holder_of_mere_data(last, census, growing);
      holder && !is_js_object(*holder)) {
    return "the runtime's own buffers, which hold nothing of the program's";
  }
  if (fills_fixed_slots(last, census.groups()[growing.group])) {
    return "fills the empty slots of an array of fixed length";
  }
  return growing.excuse;
}

}  // namespace heapsnap::leaks
