// Unicode, and the few JavaScript string rules that DevTools' figures depend on.
//
// *Exact* text is WTF-8: UTF-8 that may also hold lone surrogates, as JavaScript strings do.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace heapsnap {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_json_space(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }
constexpr bool is_surrogate(char32_t code) { return code >= 0xD800 && code <= 0xDFFF; }
constexpr bool is_high_surrogate(char32_t code) { return code >= 0xD800 && code <= 0xDBFF; }
constexpr bool is_low_surrogate(char32_t code) { return code >= 0xDC00 && code <= 0xDFFF; }
constexpr char32_t join_surrogates(char32_t high, char32_t low) {
  return 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00);
}

void append_code_point(std::string& text, char32_t code);

bool is_ascii(std::string_view text);

/// Any bytes as valid UTF-8. Lone surrogates and broken sequences become U+FFFD.
std::string valid_utf8(std::string_view bytes);
/// Any bytes as exact text. Only broken sequences become U+FFFD.
std::string exact_text(std::string_view bytes);

/// JavaScript's `length`.
std::size_t utf16_length(std::string_view exact);
/// JavaScript's `<` on strings, which compares UTF-16 code units.
bool utf16_less(std::string_view a, std::string_view b);
/// JavaScript's `JSON.stringify`.
std::string json_quoted(std::string_view exact);
/// JavaScript's `parseInt` in base 10: the integer that the text starts with.
std::optional<std::int64_t> leading_integer(std::string_view text);

/// A count for a message, with commas between its thousands.
std::string with_commas(std::uint64_t count);

/// Text with the differences of letter case removed.
std::string fold_case(std::string_view text);

/// Finds a piece of text in any letter case.
class CaselessSearch {
 public:
  explicit CaselessSearch(std::string_view needle);
  bool found_in(std::string_view text) const;

 private:
  std::string needle_;
};

}  // namespace heapsnap
