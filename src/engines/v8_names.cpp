#include "engines/v8_names.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

#include "base/text.hpp"

namespace heapsnap::v8 {
namespace {

bool take_suffix(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text.remove_suffix(suffix.size());
  return true;
}

// Takes " @123" off the end.
std::optional<std::uint64_t> take_trailing_id(std::string_view& text) {
  const char* end = text.data() + text.size();
  while (!text.empty() && is_digit(text.back())) text.remove_suffix(1);
  const char* digits = text.data() + text.size();
  if (digits == end || !take_suffix(text, " @")) return std::nullopt;
  std::uint64_t id = std::numeric_limits<std::uint64_t>::max();
  std::from_chars(digits, end, id);
  return id;
}

bool has_line_break(std::string_view text) {
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"\n", "\r", "\u2028", "\u2029"},
      [&](std::string_view mark) { return text.find(mark) != std::string_view::npos; });
}

}  // namespace

std::optional<PairName> parse_pair_name(std::string_view name) {
  constexpr std::string_view kKeyOpening = " / part of key (";
  constexpr std::string_view kValueOpening = ") -> value (";
  if (name.empty() || !is_digit(name.front()) || name.back() != ')') return std::nullopt;
  std::string_view tag = name;
  while (is_digit(tag.front())) tag.remove_prefix(1);
  if (!tag.starts_with(kKeyOpening)) return std::nullopt;

  std::string_view rest = tag.substr(kKeyOpening.size());
  rest.remove_suffix(1);
  const std::optional<std::uint64_t> table_id = take_trailing_id(rest);
  if (!table_id || !take_suffix(rest, ") pair in WeakMap (table") || !take_trailing_id(rest) ||
      has_line_break(rest)) {
    return std::nullopt;
  }
  for (std::size_t at = rest.find(kValueOpening); at != std::string_view::npos;
       at = rest.find(kValueOpening, at + 1)) {
    std::string_view key = rest.substr(0, at);
    if (const auto key_id = take_trailing_id(key)) return PairName{tag, *key_id, *table_id};
  }
  return std::nullopt;
}

}  // namespace heapsnap::v8
