// The few JavaScript string rules that DevTools' figures depend on. utf8.hpp defines exact text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace heapsnap {

/// JavaScript's `length`.
std::size_t utf16_length(std::string_view exact);
/// JavaScript's `<` on strings, which compares UTF-16 code units.
bool utf16_less(std::string_view a, std::string_view b);
/// JavaScript's `JSON.stringify`.
std::string json_quoted(std::string_view exact);
/// JavaScript's `parseInt` in base 10: the integer that the text starts with.
std::optional<std::int64_t> leading_integer(std::string_view text);

}  // namespace heapsnap
