// *Exact* text is WTF-8: UTF-8 that may also hold lone surrogates, as JavaScript strings do.
#pragma once

#include <string>
#include <string_view>

namespace heapsnap {

constexpr bool is_surrogate(char32_t code) { return code >= 0xD800 && code <= 0xDFFF; }
constexpr bool is_high_surrogate(char32_t code) { return code >= 0xD800 && code <= 0xDBFF; }
constexpr bool is_low_surrogate(char32_t code) { return code >= 0xDC00 && code <= 0xDFFF; }
constexpr char32_t join_surrogates(char32_t high, char32_t low) {
  return 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00);
}

void append_code_point(std::string& text, char32_t code);
/// Removes the first character. A broken sequence gives U+FFFD for its longest valid start.
char32_t take_code_point(std::string_view& text);

bool is_ascii(std::string_view text);

/// Any bytes as valid UTF-8. Lone surrogates and broken sequences become U+FFFD.
std::string valid_utf8(std::string_view bytes);
/// Any bytes as exact text. Only broken sequences become U+FFFD.
std::string exact_text(std::string_view bytes);

}  // namespace heapsnap
