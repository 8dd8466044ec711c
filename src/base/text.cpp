#include "base/text.hpp"

#include <algorithm>
#include <charconv>
#include <limits>
#include <locale>
#include <stdexcept>

namespace heapsnap {
namespace {

constexpr char32_t kReplacement = 0xFFFD;

// Removes the first character. A broken sequence gives U+FFFD for its longest valid start.
char32_t take_code_point(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  if (lead < 0x80) return lead;
  if (lead < 0xC2 || lead > 0xF4) return kReplacement;
  const int continuations = 1 + static_cast<int>(lead >= 0xE0) + static_cast<int>(lead >= 0xF0);
  // The second byte's range rules out overlong forms and what lies beyond Unicode.
  unsigned lowest = 0x80;
  if (lead == 0xE0) lowest = 0xA0;
  if (lead == 0xF0) lowest = 0x90;
  unsigned highest = lead == 0xF4 ? 0x8F : 0xBF;
  char32_t code = lead & (0x3FU >> continuations);
  for (int i = 0; i < continuations; ++i, lowest = 0x80, highest = 0xBF) {
    const unsigned next = text.empty() ? 0 : static_cast<unsigned char>(text.front());
    if (next < lowest || next > highest) return kReplacement;
    code = code << 6 | (next & 0x3F);
    text.remove_prefix(1);
  }
  return code;
}

template <class Function>
std::string map_code_points(std::string_view text, const Function& function) {
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) append_code_point(result, function(take_code_point(text)));
  return result;
}

std::locale unicode_locale() {
  for (const char* name : {"C.UTF-8", "en_US.UTF-8"}) {
    try {
      return std::locale(name);
    } catch (const std::runtime_error&) {
      continue;
    }
  }
  return std::locale::classic();
}

char32_t fold_letter(char32_t code) {
  if (code < 0x80) return code >= 'A' && code <= 'Z' ? code + ('a' - 'A') : code;
  if (code > static_cast<char32_t>(std::numeric_limits<wchar_t>::max())) return code;
  static const std::locale locale = unicode_locale();
  // Going through upper case joins letters with two small forms, such as sigma.
  return static_cast<char32_t>(
      std::tolower(std::toupper(static_cast<wchar_t>(code), locale), locale));
}

}  // namespace

void append_code_point(std::string& text, char32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const int continuations = 1 + static_cast<int>(code >= 0x800) + static_cast<int>(code >= 0x10000);
  text += static_cast<char>((0xFF80U >> continuations) | (code >> (6 * continuations)));
  for (int shift = 6 * (continuations - 1); shift >= 0; shift -= 6) {
    text += static_cast<char>(0x80 | ((code >> shift) & 0x3F));
  }
}

bool is_ascii(std::string_view text) {
  unsigned bits = 0;
  for (const char c : text) bits |= static_cast<unsigned char>(c);
  return bits < 0x80;
}

std::string valid_utf8(std::string_view bytes) {
  if (is_ascii(bytes)) return std::string(bytes);
  return map_code_points(bytes,
                         [](char32_t code) { return is_surrogate(code) ? kReplacement : code; });
}

std::string exact_text(std::string_view bytes) {
  return map_code_points(bytes, [](char32_t code) { return code; });
}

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

std::string with_commas(std::uint64_t count) {
  std::string text = std::to_string(count);
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, 1, ',');
  return text;
}

std::string fold_case(std::string_view text) { return map_code_points(text, fold_letter); }

CaselessSearch::CaselessSearch(std::string_view needle) : needle_(fold_case(needle)) {}

bool CaselessSearch::found_in(std::string_view text) const {
  return needle_.empty() || fold_case(text).find(needle_) != std::string::npos;
}

}  // namespace heapsnap
