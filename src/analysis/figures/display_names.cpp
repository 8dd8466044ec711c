#include "analysis/figures/display_names.hpp"

#include <algorithm>
#include <array>

#include "analysis/figures/interfaces.hpp"
#include "base/text.hpp"
#include "graph/bit_set.hpp"

namespace heapsnap {
namespace {

constexpr std::size_t kLongestPreview = 100;
constexpr std::size_t kNodesPerBlock = 16;

bool is_plain_object(const Graph& graph, NodeIndex node) {
  return graph.node_types[node] == NodeType::object && graph.name(node) == v8::kPlainObject;
}

}  // namespace

DisplayNames::DisplayNames(const Graph& graph, Task& task) : graph_(&graph) {
  for (const NodeIndex node : graph.nodes()) {
    if (raw(node) % kNodesPerBlock == 0)
      ropes_before_.push_back(static_cast<std::uint32_t>(ropes_.size()));
    if (is_rope(node)) ropes_.push_back({node});
  }
  measure_ropes(task);
}

bool DisplayNames::is_rope(NodeIndex node) const {
  return node != kNoNode && graph_->node_types[node] == NodeType::concatenated_string;
}

std::size_t DisplayNames::position_of(NodeIndex rope) const {
  std::size_t position = ropes_before_[raw(rope) / kNodesPerBlock];
  while (ropes_[position].node != rope) ++position;
  return position;
}

std::size_t DisplayNames::length_of(NodeIndex node) const {
  if (node == kNoNode) return 0;
  if (is_rope(node)) return ropes_[position_of(node)].length;
  // No character takes more than three bytes for each of its code units.
  const std::string_view start = graph_->name(node).substr(0, 3 * v8::kLongestString);
  return std::min(utf16_length(start), v8::kLongestString);
}

// Parts before the whole. In a file with a cycle, the part that closes it counts as empty.
void DisplayNames::measure_ropes(Task& task) {
  NodeSet entered(graph_->node_count());
  std::vector<NodeIndex> stack;
  std::size_t step = 0;
  for (const Rope& start : ropes_) {
    if (entered.visit(start.node)) stack.push_back(start.node);
    while (!stack.empty()) {
      task.poll(++step);
      const NodeIndex node = stack.back();
      const NodeIndex first = graph_->follow(node, EdgeType::internal, "first");
      const NodeIndex second = graph_->follow(node, EdgeType::internal, "second");
      if (is_rope(first) && entered.visit(first)) {
        stack.push_back(first);
      } else if (is_rope(second) && entered.visit(second)) {
        stack.push_back(second);
      } else {
        join(ropes_[position_of(node)], first, second);
        stack.pop_back();
      }
    }
  }
}

void DisplayNames::join(Rope& rope, NodeIndex first, NodeIndex second) const {
  const std::size_t first_length = length_of(first);
  const std::size_t second_length = first_length >= v8::kLongestString ? 0 : length_of(second);
  if (first_length != 0 && second_length != 0) {
    rope = {rope.node, first, second,
            static_cast<std::uint32_t>(first_length + std::min(second_length, v8::kLongestString))};
    return;
  }
  if (first_length + second_length == 0) return;
  const NodeIndex only = first_length != 0 ? first : second;
  const Rope parts = is_rope(only) ? ropes_[position_of(only)] : Rope{rope.node, only};
  rope = {rope.node, parts.first, parts.second,
          static_cast<std::uint32_t>(first_length + second_length)};
}

std::pair<NodeIndex, NodeIndex> DisplayNames::halves(NodeIndex rope) const {
  const Rope& parts = ropes_[position_of(rope)];
  return {parts.first, parts.second};
}

std::vector<NodeIndex> DisplayNames::shown_parts(NodeIndex rope, std::size_t length) const {
  std::vector<NodeIndex> parts;
  std::vector<NodeIndex> pending{rope};
  for (std::size_t taken = 0; !pending.empty() && taken < length;) {
    NodeIndex part = pending.back();
    pending.pop_back();
    while (is_rope(part)) {
      const auto [first, second] = halves(part);
      pending.push_back(second);
      part = first;
    }
    if (part == kNoNode) continue;
    parts.push_back(part);
    taken += length_of(part);
  }
  return parts;
}

std::string DisplayNames::start_of(NodeIndex string, std::size_t bytes) const {
  if (!is_rope(string))
    return std::string(graph_->strings.exact(graph_->node_names[string]).substr(0, bytes));
  std::string text;
  for (const NodeIndex part : shown_parts(string, bytes))
    text += graph_->name(part).substr(0, bytes - text.size());
  return text;
}

// Takes properties from the front and the back in turn, for as long as they fit.
std::string DisplayNames::object_preview(NodeIndex node) const {
  const IndexRange<EdgeIndex> edges = graph_->edges(node);
  std::uint32_t first = raw(*edges.begin());
  std::uint32_t end = raw(*edges.end());
  std::string front = "{";
  std::string back = "}";
  for (bool from_front = true; first != end;) {
    const EdgeIndex edge{from_front ? first++ : --end};
    if (!is_naming_property(*graph_, edge)) continue;
    const std::string spelling =
        property_spelling(graph_->strings.exact(StringIndex{graph_->edge_names[edge]}));
    if (front.size() > 1 &&
        utf16_length(front) + utf16_length(back) + utf16_length(spelling) > kLongestPreview) {
      front += ", …";
      break;
    }
    if (from_front) {
      front.append(front.size() > 1 ? ", " : "").append(spelling);
    } else {
      back.insert(0, back.size() > 1 ? spelling + ", " : spelling);
    }
    from_front = !from_front;
  }
  return valid_utf8(front + (back.size() > 1 ? ", " : "") + back);
}

bool DisplayNames::is_composed(NodeIndex node) const {
  return is_rope(node) || is_plain_object(*graph_, node);
}

bool DisplayNames::is_empty(NodeIndex node) const {
  return is_rope(node) ? length_of(node) == 0 : graph_->name(node).empty();
}

std::string DisplayNames::operator[](NodeIndex node) const {
  if (is_plain_object(*graph_, node)) return object_preview(node);
  if (!is_rope(node)) return std::string(graph_->name(node));
  std::string text;
  for (const NodeIndex part : shown_parts(node)) text += graph_->name(part);
  return text;
}

}  // namespace heapsnap
