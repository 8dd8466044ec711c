#include "formats/profile/profile_nodes.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace heapsnap {
namespace {

std::uint32_t frame_number(double number) {
  return number > 0 && number < 0x1p32 ? static_cast<std::uint32_t>(number) : 0;
}

bool has_member(json::Value node, std::string_view key) {
  return node[key].error() == simdjson::SUCCESS;
}

CallFrame read_call_frame(json::Value node) {
  // Old profiles have the frame's fields in the node itself, and count from 1 there.
  const bool is_nested = has_member(node, "callFrame");
  const json::Value fields = is_nested ? node["callFrame"].value_unsafe() : node;
  const double first = is_nested ? 0 : 1;
  std::string_view name;
  if (fields["functionName"].get(name) != simdjson::SUCCESS) {
    throw json::ValueError("a node has no \"functionName\"");
  }
  const std::int64_t quoted_id = leading_integer(json::text_or(fields["scriptId"])).value_or(0);
  return {std::string(name), std::string(json::text_or(fields["url"])),
          frame_number(json::number_or(fields["scriptId"], static_cast<double>(quoted_id))),
          frame_number(json::number_or(fields["lineNumber"], -1) + 1 - first),
          frame_number(json::number_or(fields["columnNumber"], -1) + 1 - first)};
}

// Adds the member, which is 0 if missing, to `sum`.
std::uint64_t read_amount(json::Value node, std::string_view key, std::uint64_t& sum) {
  if (!has_member(node, key)) return 0;
  const double number = std::round(json::number_of(node[key], key));
  if (number < 0) throw json::ValueError("a node's \"" + std::string(key) + "\" is negative");
  sum += static_cast<std::uint64_t>(number);
  if (sum > kMaxTotalSize) throw json::ValueError("the nodes add up to more than 2^62");
  return static_cast<std::uint64_t>(number);
}

std::string node_label(double id) { return "node " + std::to_string(std::llround(id)); }

}  // namespace

std::uint32_t ProfileNodes::add(CallFrame frame, std::optional<double> id) {
  if (nodes_.size() == kMaxNodes) throw json::ValueError("there are too many nodes");
  const auto position = static_cast<std::uint32_t>(nodes_.size());
  nodes_.push_back({.frame = frames_.emplace(std::move(frame), frames_.size()).first->second});
  if (id && !by_id_.emplace(*id, position).second) {
    throw json::ValueError(node_label(*id) + " occurs twice");
  }
  return position;
}

std::uint32_t ProfileNodes::add(json::Value node) {
  std::optional<double> id;
  if (has_member(node, "id")) id = json::number_of(node["id"], "id");
  const std::uint32_t position = add(read_call_frame(node), id);
  const std::uint64_t size = read_amount(node, "selfSize", sum_.size);
  nodes_.back().hit_count = read_amount(node, "hitCount", sum_.count);
  nodes_.back().self = {.size = size, .live_size = size};
  return position;
}

void ProfileNodes::add_frame(double id, CallFrame frame, std::optional<double> parent_id) {
  add(std::move(frame), id);
  if (parent_id) links_.emplace_back(*parent_id, id);
}

void ProfileNodes::add_tree(json::Value head) {
  std::vector<std::pair<json::Value, std::uint32_t>> pending{{head, add(head)}};
  while (!pending.empty()) {
    const auto [node, position] = pending.back();
    pending.pop_back();
    if (!has_member(node, "children")) continue;
    for (const json::Value child : json::array_of(node["children"], "children")) {
      pending.emplace_back(child, add(child));
      nodes_.back().parent = position;
    }
  }
}

void ProfileNodes::add_list(simdjson::dom::array list) {
  for (const json::Value node : list) {
    add(node);
    const double id = json::number_of(node["id"], "id");
    if (has_member(node, "parent")) {
      links_.emplace_back(json::number_of(node["parent"], "parent"), id);
    }
    if (!has_member(node, "children")) continue;
    for (const json::Value child : json::array_of(node["children"], "children")) {
      links_.emplace_back(id, json::number_of(json::Value(child), "children"));
    }
  }
}

ProfileNodes::Node* ProfileNodes::find(double id) {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? nullptr : &nodes_[found->second];
}

std::uint32_t ProfileNodes::position(double id) const {
  const auto found = by_id_.find(id);
  if (found == by_id_.end()) throw json::ValueError(node_label(id) + " is named but missing");
  return found->second;
}

void ProfileNodes::count_hits(const std::vector<double>& ids) {
  for (Node& node : nodes_) node.hit_count = 0;
  for (const double id : ids) ++nodes_[position(id)].hit_count;
}

void ProfileNodes::link() {
  for (const auto& [parent_id, child_id] : links_) {
    std::optional<std::uint32_t>& parent = nodes_[position(child_id)].parent;
    if (parent && parent != position(parent_id)) {
      throw json::ValueError(node_label(child_id) + " has two parents");
    }
    parent = position(parent_id);
  }
}

std::vector<std::uint32_t> ProfileNodes::append_to(SampledStacks& result) {
  constexpr std::uint32_t kUnplaced = std::numeric_limits<std::uint32_t>::max();
  link();
  const auto first_frame = static_cast<std::uint32_t>(result.frames.size());
  result.frames.resize(first_frame + frames_.size());
  for (const auto& [frame, position] : frames_) result.frames[first_frame + position] = frame;

  // A file may list a node before its parent, so each waits for its unplaced ancestors.
  std::vector<std::uint32_t> places(nodes_.size(), kUnplaced);
  std::vector<std::uint32_t> waiting;
  for (std::uint32_t start = 0; start < nodes_.size(); ++start) {
    for (std::optional at = start; at && places[*at] == kUnplaced; at = nodes_[*at].parent) {
      if (waiting.size() == nodes_.size()) throw json::ValueError("the nodes form a cycle");
      waiting.push_back(*at);
    }
    for (; !waiting.empty(); waiting.pop_back()) {
      const Node& node = nodes_[waiting.back()];
      places[waiting.back()] = static_cast<std::uint32_t>(result.stacks.size());
      result.stacks.push_back(
          {first_frame + node.frame, places[node.parent.value_or(waiting.back())], node.self});
    }
  }
  return places;
}

}  // namespace heapsnap
