#include "sources/source_text.hpp"

#include <algorithm>

#include "base/utf8.hpp"

namespace heapsnap {

SourceText::SourceText(std::string_view text) : text_(text) {
  std::size_t unit = 0;
  for (std::string_view rest = text; !rest.empty();) {
    char32_t code = static_cast<unsigned char>(rest[0]);
    if (code < 0x80) {
      rest.remove_prefix(1);
      ++unit;
    } else {
      code = take_code_point(rest);
      unit += code > 0xFFFF ? 2 : 1;
      wide_ends_.push_back({text.size() - rest.size(), unit});
    }
    if (code == '\n' || (code == '\r' && !rest.starts_with('\n')) || code == 0x2028 ||
        code == 0x2029)
      line_starts_.push_back(text.size() - rest.size());
  }
}

std::string_view SourceText::line(std::size_t number) const {
  if (number >= line_count()) return {};
  const std::size_t end = number + 1 < line_count() ? line_starts_[number + 1] : text_.size();
  const std::string_view whole = text_.substr(0, end).substr(line_starts_[number]);
  return whole.substr(0, whole.find_last_not_of("\r\n") + 1);
}

std::size_t SourceText::unit_at(std::size_t offset) const {
  const WideEnd& last = std::ranges::upper_bound(wide_ends_, offset, {}, &WideEnd::offset)[-1];
  return last.unit + (offset - last.offset);
}

std::size_t SourceText::offset(TextPosition position) const {
  if (position.line >= line_count()) return text_.size();
  const std::size_t start = line_starts_[position.line];
  const std::size_t unit = unit_at(start) + position.column;
  const WideEnd& last = std::ranges::upper_bound(wide_ends_, unit, {}, &WideEnd::unit)[-1];
  const std::size_t offset = last.offset + (unit - last.unit);
  return offset <= start + line(position.line).size() ? offset : text_.size();
}

TextPosition SourceText::position(std::size_t offset) const {
  const auto start = std::ranges::upper_bound(line_starts_, offset) - 1;
  return {static_cast<std::uint32_t>(start - line_starts_.begin()),
          static_cast<std::uint32_t>(unit_at(offset) - unit_at(*start))};
}

}  // namespace heapsnap
