#include "base/js_strings.hpp"

#include <algorithm>
#include <charconv>

#include "base/utf8.hpp"

namespace heapsnap {

std::size_t utf16_length(std::string_view exact) {
  std::size_t length = 0;
  for (const char c : exact) {
    const auto byte = static_cast<unsigned char>(c);
    length +=
        static_cast<std::size_t>((byte & 0xC0) != 0x80) + static_cast<std::size_t>(byte >= 0xF0);
  }
  return length;
}

bool utf16_less(std::string_view a, std::string_view b) {
  const auto [in_a, in_b] = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
  if (in_a == a.end() || in_b == b.end()) return in_b != b.end();
  // UTF-8 has the same order, but that U+E000 to U+FFFF come after the surrogate pairs.
  const auto rank = [](char c) {
    const unsigned byte = static_cast<unsigned char>(c);
    return byte == 0xEE || byte == 0xEF ? byte + 0x100 : byte;
  };
  return rank(*in_a) < rank(*in_b);
}

std::string json_quoted(std::string_view exact) {
  constexpr std::string_view kSpecial = "\"\\\b\f\n\r\t";
  constexpr std::string_view kLetters = "\"\\bfnrt";
  std::string result = "\"";
  while (!exact.empty()) {
    const std::size_t special = kSpecial.find(exact.front());
    const char32_t code = take_code_point(exact);
    if (special != std::string_view::npos) {
      result += {'\\', kLetters[special]};
    } else if (code < 0x20 || is_surrogate(code)) {
      result += "\\u";
      for (int shift = 12; shift >= 0; shift -= 4) result += "0123456789abcdef"[code >> shift & 15];
    } else {
      append_code_point(result, code);
    }
  }
  return result + '"';
}

std::optional<std::int64_t> leading_integer(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\n\v\f\r")));
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  std::int64_t value = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc{}) {
    return std::nullopt;
  }
  return value;
}

}  // namespace heapsnap
