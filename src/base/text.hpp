// All the helpers for text, and the few that are too small for a header of their own.
#pragma once

#include <cstdint>
#include <string>

#include "base/case_folding.hpp"  // IWYU pragma: export
#include "base/js_strings.hpp"    // IWYU pragma: export
#include "base/utf8.hpp"          // IWYU pragma: export

namespace heapsnap {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_json_space(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

/// A count for a message, with commas between its thousands.
std::string with_commas(std::uint64_t count);

}  // namespace heapsnap
