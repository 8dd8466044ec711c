#include "report/inert_text.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <utility>

#include <boost/algorithm/string/replace.hpp>

#include "base/text.hpp"

namespace heapsnap::report {
namespace {

using CodeRanges = std::initializer_list<std::pair<char32_t, char32_t>>;

bool is_within(char32_t code, CodeRanges ranges) {
  return std::ranges::any_of(
      ranges, [&](auto range) { return range.first <= code && code <= range.second; });
}

bool is_control(char32_t code) { return code < 0x20 || (code >= 0x7F && code < 0xA0); }
bool is_reordering(char32_t code) { return is_within(code, {{0x2028, 0x202E}, {0x2066, 0x2069}}); }

// Calls `visit` with each character, until it returns false.
template <class Visit>
void for_each_character(std::string_view text, const Visit& visit) {
  while (!text.empty()) {
    const char32_t code = take_code_point(text);
    if (!visit(is_surrogate(code) ? U'\uFFFD' : code)) return;
  }
}

std::string hex_escape(std::string text, char32_t code, int digits) {
  while (digits-- > 0) text += "0123456789abcdef"[code >> 4 * digits & 15];
  return text;
}

std::string escape_of(char32_t code) {
  if (code == '\n') return "\\n";
  if (code == '\r') return "\\r";
  if (code == '\t') return "\\t";
  return is_control(code) ? hex_escape("\\x", code, 2) : hex_escape("\\u", code, 4);
}

}  // namespace

std::string printable(std::string_view text, std::size_t limit) {
  std::string shown;
  std::size_t length = 0;
  std::size_t cut = 0;
  const auto add = [&](char32_t code) {
    if (++length == limit) cut = shown.size();
    append_code_point(shown, code);
  };
  for_each_character(text, [&](char32_t code) {
    if (is_control(code) || is_reordering(code)) {
      for (const char letter : escape_of(code)) add(static_cast<unsigned char>(letter));
    } else {
      add(code);
    }
    return length <= limit;
  });
  return length <= limit ? shown : shown.substr(0, cut) + "…";
}

std::string printable_lines(std::string_view text) {
  std::string shown;
  for (std::size_t end = 0; (end = text.find_first_of("\n\t")) != std::string_view::npos;) {
    shown += printable(text.substr(0, end)) + text[end];
    text.remove_prefix(end + 1);
  }
  return shown + printable(text);
}

std::string printable_json(std::string_view json) {
  if (is_ascii(json) && json.find('\x7F') == std::string_view::npos) return std::string(json);
  std::string shown;
  for_each_character(json, [&](char32_t code) {
    if ((code >= 0x7F && is_control(code)) || is_reordering(code)) {
      shown += hex_escape("\\u", code, 4);
    } else {
      append_code_point(shown, code);
    }
    return true;
  });
  return shown;
}

std::string spreadsheet_text(std::string_view text) {
  const CodeRanges spaces = {{0x09, 0x0D},     {0x1C, 0x20},     {0x85, 0x85},     {0xA0, 0xA0},
                             {0x1680, 0x1680}, {0x2000, 0x200A}, {0x2028, 0x2029}, {0x202F, 0x202F},
                             {0x205F, 0x205F}, {0x3000, 0x3000}};
  char32_t first = 0;
  for_each_character(text, [&](char32_t code) { return is_within(first = code, spaces); });
  // Some spreadsheets take the full-width forms for the plain ones.
  constexpr std::u32string_view kFormulaStarts = U"=+-@\uFF1D\uFF0B\uFF0D\uFF20";
  const bool is_formula = kFormulaStarts.find(first) != std::u32string_view::npos ||
                          text.substr(0, 1).find_first_of("\t\r\n") == 0;
  std::string cell = (is_formula ? "'" : "") + valid_utf8(text);
  boost::algorithm::replace_all(cell, std::string_view("\0", 1), "\uFFFD");
  return cell;
}

std::size_t display_width(std::string_view text) {
  // wcwidth() would answer by the installed locale. These are the main blocks of each kind.
  const CodeRanges combining = {{0x300, 0x36F},   {0x1AB0, 0x1AFF}, {0x1DC0, 0x1DFF},
                                {0x20D0, 0x20FF}, {0x3099, 0x309A}, {0xFE20, 0xFE2F}};
  const CodeRanges wide = {{0x1100, 0x115F},   {0x2E80, 0xA4CF},   {0xAC00, 0xD7A3},
                           {0xF900, 0xFAFF},   {0xFE30, 0xFE6F},   {0xFF00, 0xFF60},
                           {0xFFE0, 0xFFE6},   {0x1F300, 0x1F64F}, {0x1F680, 0x1F6FF},
                           {0x1F900, 0x1FAFF}, {0x20000, 0x3FFFD}};
  std::size_t width = 0;
  for_each_character(text, [&](char32_t code) {
    if (!is_within(code, combining)) width += is_within(code, wide) ? 2 : 1;
    return true;
  });
  return width;
}

}  // namespace heapsnap::report
