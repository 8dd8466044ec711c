#include "commands/node_names.hpp"

#include "base/text.hpp"
#include "heapsnap/error.hpp"

namespace heapsnap::commands {
namespace {

bool has_node_sign(std::string_view text) { return text.starts_with('@') || text.starts_with('#'); }

std::optional<std::uint64_t> node_number(std::string_view text) {
  return whole_number(text.substr(has_node_sign(text) ? 1 : 0));
}

}  // namespace

bool names_a_node(std::string_view text) { return node_number(text).has_value(); }

bool names_a_reference(std::string_view text) {
  const std::size_t colon = text.find(':');
  return has_node_sign(text) && colon != std::string_view::npos &&
         names_a_node(text.substr(0, colon));
}

Node pick_node(const Snapshot& snapshot, std::string_view text) {
  const std::optional<std::uint64_t> number = node_number(text);
  if (!number) throw UsageError("expected a node as @ID or #N, not " + json_quoted(text));
  if (!text.starts_with('#')) return snapshot.node(*number);
  if (*number > raw(kNoNode)) throw NotFoundError("there is no node " + std::string(text));
  return snapshot.node_at(static_cast<NodeIndex>(*number));
}

Reference pick_reference(const Snapshot& snapshot, std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) {
    throw UsageError("expected a reference as @ID:EDGE, not " + json_quoted(text));
  }
  return pick_node(snapshot, text.substr(0, colon)).reference(text.substr(colon + 1));
}

NodeList pick_instances(const Snapshot& snapshot, const std::string& class_name) {
  return snapshot.find({.class_name = class_name, .sort = SortKey::id});
}

Release pick_release(const Snapshot& snapshot, const std::string& text) {
  if (names_a_reference(text)) return pick_reference(snapshot, text);
  if (names_a_node(text)) return pick_node(snapshot, text);
  return pick_instances(snapshot, text);
}

Parameters node_parameters() {
  return {
      positional(Kind::text, "node", "@ID", "a node's id, or #N for its position"),
      positional(Kind::text, "members", "MEMBER", "follow these members from it first").times(0)};
}

Node chosen_node(Call& call) {
  Node node = pick_node(call.inputs.open(), *call.arguments.text("node"));
  for (const std::string& name : call.arguments.texts("members")) node = node[name];
  return node;
}

}  // namespace heapsnap::commands
