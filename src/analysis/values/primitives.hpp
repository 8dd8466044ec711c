// How each producer writes strings, numbers and keywords.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "analysis/heap/heap.hpp"

namespace heapsnap {

constexpr bool is_string(NodeType type) {
  return type == NodeType::string || type == NodeType::concatenated_string ||
         type == NodeType::sliced_string;
}

/// `true`, `false`, `null` or `undefined`; empty for any other node.
std::string_view keyword_of(const Graph& graph, NodeIndex node);

/// A number as JavaScript spells it, if the file has that.
std::optional<std::string_view> number_text(const Graph& graph, NodeIndex node);

/// The number that number_text() spells, or NaN.
double parse_number(std::string_view text);

/// One of the integers, such as `length`, that newer V8s attach to their nodes.
std::optional<std::int64_t> integer_attribute(const Graph& graph, NodeIndex node,
                                              std::string_view name);

/// Whether V8 wrote small integers and the values of other numbers, or the producer always does.
bool has_number_values(const Graph& graph);

/// Whether the file is V8's, and would have more numbers if they had been asked for.
bool could_record_numbers(const Graph& graph);

/// Whether V8 says that it keeps a string in two bytes a character.
bool is_two_byte(const Graph& graph, NodeIndex string);

/// A string's own bytes, and those that the embedder keeps for it.
std::uint64_t size_with_data(const Graph& graph, NodeIndex string);

/// What newer V8s write of a string that they cut, if it vouches for the part that is missing.
std::optional<std::int64_t> content_hash(const Graph& graph, NodeIndex string);

/// How much of a string's text its name is.
enum class Spelling : std::uint8_t { whole, start, none };
Spelling spelling_of(const Graph& graph, NodeIndex string);

struct StringStart {
  std::string text;
  bool is_abridged = false;    ///< by the limit
  bool is_incomplete = false;  ///< the file lacks what comes next
};

/// A string of any type, with its parts joined, up to `limit` characters or the first gap.
StringStart read_string(const Heap& heap, Task& task, NodeIndex string, std::size_t limit);

/// Whether a string's display name has a placeholder where some of its text should be.
bool shows_placeholder(const Heap& heap, Task& task, NodeIndex string);

/// See Node::value().
std::optional<std::string> primitive_value(const Heap& heap, Task& task, NodeIndex node);

}  // namespace heapsnap
