#include "analysis/values/primitives.hpp"

#include <algorithm>
#include <limits>
#include <vector>

#include <simdjson.h>

#include "base/js_strings.hpp"
#include "base/utf8.hpp"
#include "engines/producers.hpp"
#include "engines/v8_names.hpp"

namespace heapsnap {
namespace {

constexpr std::string_view kKeywordNames[] = {"true", "false", "null", "undefined"};
constexpr std::string_view kNumbersInWords[] = {"NaN", "Infinity", "-Infinity"};

std::string_view shape_name(const Graph& graph, NodeIndex node) {
  const NodeIndex shape = graph.follow(node, EdgeType::internal, v8::kMapEdge);
  return shape == kNoNode ? std::string_view{} : graph.name(shape);
}

// Older V8s do not say that they cut a string, but its size shows that it has room for more.
bool has_unwritten_room(const Graph& graph, NodeIndex string) {
  constexpr std::uint64_t kHeaderSize = 16;
  constexpr std::uint64_t kAlignment = 8;
  const std::string_view text = graph.name(string);
  const std::uint64_t written = utf16_length(text);
  const std::uint64_t size = graph.self_sizes[string];
  const std::string_view shape = shape_name(graph, string);
  if (shape.find("External") != std::string_view::npos) return written <= v8::kLongestString;
  if (shape.empty()) return size > 2 * (text.size() + kHeaderSize);
  const std::uint64_t width = is_two_byte(graph, string) ? 2 : 1;
  const std::uint64_t room = (std::max(size, kHeaderSize) - kHeaderSize) / width;
  // With a higher limit, V8 writes more. It writes a surrogate pair as one character.
  return room > v8::kLongestString &&
         (written <= v8::kLongestString || written * width + kAlignment <= room);
}

// Appends as much of `text` as `room` allows, and says whether that was all of it.
bool append_within(std::string& whole, std::string_view text, std::size_t& room) {
  std::string_view rest = text;
  for (; room != 0 && !rest.empty(); --room) take_code_point(rest);
  whole += text.substr(0, text.size() - rest.size());
  return rest.empty();
}

}  // namespace

std::string_view keyword_of(const Graph& graph, NodeIndex node) {
  const NodeType type = graph.node_types[node];
  const bool is_hermes_keyword = type == NodeType::object && graph.self_sizes[node] == 0;
  if (type != NodeType::hidden && type != NodeType::native && !is_hermes_keyword) return {};
  std::string_view name = graph.name(node);
  if (name == v8::kOddball) {
    for (const EdgeIndex edge : graph.edges(node)) {
      if (graph.node_types[graph.edge_targets[edge]] != NodeType::string) continue;
      name = graph.name(graph.edge_targets[edge]);
      break;
    }
  }
  return v8::is_among(name, kKeywordNames) ? name : std::string_view{};
}

std::optional<std::string_view> number_text(const Graph& graph, NodeIndex node) {
  const NodeIndex value = graph.follow(node, EdgeType::internal, v8::kValueEdge);
  // Hermes names a number by its value. A redacted copy has a token in its place.
  const std::string_view text = graph.name(value == kNoNode ? node : value);
  const bool is_number = text.find_first_not_of("0123456789+-.e") == std::string_view::npos;
  if (text.empty() || !(is_number || v8::is_among(text, kNumbersInWords))) return std::nullopt;
  return text;
}

double parse_number(std::string_view text) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  if (text.ends_with("Infinity")) return text[0] == '-' ? -kInfinity : kInfinity;
  // Not every standard library has from_chars for doubles. The exponent admits huge integers.
  thread_local simdjson::dom::parser parser;
  const bool has_exponent = text.find('e') != std::string_view::npos;
  double number = 0;
  const auto status = parser.parse(std::string(text).append(has_exponent ? "" : "e0")).get(number);
  return status == simdjson::SUCCESS ? number : std::numeric_limits<double>::quiet_NaN();
}

std::optional<std::int64_t> integer_attribute(const Graph& graph, NodeIndex node,
                                              std::string_view name) {
  const NodeIndex number = graph.follow(node, EdgeType::internal, name);
  if (number == kNoNode || graph.node_types[number] != NodeType::number) return std::nullopt;
  return leading_integer(number_text(graph, number).value_or(""));
}

bool has_number_values(const Graph& graph) {
  for (const NodeIndex node : graph.nodes()) {
    if (graph.node_types[node] != NodeType::number) continue;
    const std::string_view name = graph.name(node);
    if (name == v8::kSmallInteger || leading_integer(name)) return true;
    if (name == v8::kHeapNumber && !number_text(graph, node)) return false;
  }
  return false;
}

bool could_record_numbers(const Graph& graph) {
  return producer_of(graph) == Producer::other && !has_number_values(graph);
}

bool is_two_byte(const Graph& graph, NodeIndex string) {
  const std::string_view shape = shape_name(graph, string);
  return shape.ends_with("String)") && shape.find("OneByte") == std::string_view::npos;
}

std::uint64_t size_with_data(const Graph& graph, NodeIndex string) {
  std::uint64_t size = graph.self_sizes[string];
  for (const EdgeIndex edge : graph.edges(string)) {
    const NodeIndex target = graph.edge_targets[edge];
    if (graph.name(target) == v8::kExternalStringData) size += graph.self_sizes[target];
  }
  return size;
}

std::optional<std::int64_t> content_hash(const Graph& graph, NodeIndex string) {
  // V8 does not read a very long string, but takes its length for a hash.
  const std::optional<std::int64_t> hash = integer_attribute(graph, string, "hash");
  return hash == integer_attribute(graph, string, "length") ? std::nullopt : hash;
}

Spelling spelling_of(const Graph& graph, NodeIndex string) {
  const std::string_view name = graph.name(string);
  if (graph.node_types[string] != NodeType::string) {
    const bool is_placeholder = name.empty() || name == v8::kSlicedString || name == v8::kRope;
    return is_placeholder ? Spelling::none : Spelling::whole;
  }
  if (producer_of(graph) == Producer::javascriptcore) return Spelling::none;
  if (!v8::may_be_cut(name)) return Spelling::whole;
  const bool is_cut = integer_attribute(graph, string, "length")
                          ? graph.follow(string, EdgeType::internal, "truncated") != kNoNode
                          : has_unwritten_room(graph, string);
  return is_cut ? Spelling::start : Spelling::whole;
}

StringStart read_string(const Heap& heap, Task& task, NodeIndex string, std::size_t limit) {
  const Graph& graph = heap.graph();
  // The display names know short ways to the first characters, however deep the string is.
  const bool is_short = limit < v8::kLongestString / 2;
  StringStart start;
  std::vector<NodeIndex> pending{string};
  // Parts can be shared, and in a damaged file can form a cycle.
  for (std::size_t steps = 1; !pending.empty(); ++steps) {
    task.poll(steps);
    const NodeIndex part = pending.back();
    pending.pop_back();
    if (part == kNoNode) continue;
    if (steps > 2 * (graph.node_count() + start.text.size())) return {start.text, false, true};
    const NodeIndex first = graph.follow(part, EdgeType::internal, "first");
    const NodeIndex actual = graph.follow(part, EdgeType::internal, "actual");
    if (graph.node_types[part] == NodeType::concatenated_string && first != kNoNode) {
      const auto [left, right] =
          is_short ? heap.display_names(task).halves(part)
                   : std::pair(first, graph.follow(part, EdgeType::internal, "second"));
      pending.insert(pending.end(), {right, left});
    } else if (actual != kNoNode) {
      pending.push_back(actual);
    } else {
      const Spelling spelling =
          is_string(graph.node_types[part]) ? spelling_of(graph, part) : Spelling::none;
      const std::string_view text = spelling == Spelling::none ? "" : graph.name(part);
      start.is_abridged = !append_within(start.text, text, limit);
      start.is_incomplete = spelling != Spelling::whole;
      if (start.is_abridged || start.is_incomplete) break;
    }
  }
  return start;
}

bool shows_placeholder(const Heap& heap, Task& task, NodeIndex string) {
  const Graph& graph = heap.graph();
  if (graph.node_types[string] != NodeType::concatenated_string)
    return spelling_of(graph, string) == Spelling::none;
  const DisplayNames& names = heap.display_names(task);
  return names.is_empty(string) ||
         std::ranges::any_of(names.shown_parts(string), [&](NodeIndex part) {
           return graph.node_types[part] == NodeType::sliced_string &&
                  spelling_of(graph, part) == Spelling::none;
         });
}

std::optional<std::string> primitive_value(const Heap& heap, Task& task, NodeIndex node) {
  const Graph& graph = heap.graph();
  const NodeType type = graph.node_types[node];
  if (type == NodeType::string || type == NodeType::concatenated_string) {
    if (shows_placeholder(heap, task, node)) return std::nullopt;
    return heap.display_names(task)[node];
  }
  if (type == NodeType::regexp) return std::string(graph.name(node));
  if (type == NodeType::number || type == NodeType::bigint) {
    const NodeIndex value = graph.follow(node, EdgeType::internal, v8::kValueEdge);
    if (value != kNoNode) return std::string(graph.name(value));
    const std::optional<std::string_view> text = number_text(graph, node);
    return text ? std::optional(std::string(*text)) : std::nullopt;
  }
  const std::string_view keyword = keyword_of(graph, node);
  return keyword.empty() ? std::nullopt : std::optional(std::string(keyword));
}

}  // namespace heapsnap
