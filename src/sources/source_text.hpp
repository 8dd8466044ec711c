#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "formats/source_map/source_map.hpp"

namespace heapsnap {

/// As V8 and source maps count: from 0, in UTF-16 code units.
using TextPosition = SourceMap::Position;

/// UTF-8 text, addressed by bytes or by lines and columns. It views text that must outlive it.
class SourceText {
 public:
  explicit SourceText(std::string_view text);

  std::string_view all() const { return text_; }
  std::size_t line_count() const { return line_starts_.size(); }
  /// Without its line break. Empty past the end.
  std::string_view line(std::size_t number) const;

  /// The text's size, if there is no such position.
  std::size_t offset(TextPosition position) const;
  TextPosition position(std::size_t offset) const;

 private:
  // Where a character of several bytes ends.
  struct WideEnd {
    std::size_t offset;
    std::size_t unit;
  };

  std::size_t unit_at(std::size_t offset) const;

  std::string_view text_;
  std::vector<std::size_t> line_starts_{0};
  std::vector<WideEnd> wide_ends_{{0, 0}};
};

}  // namespace heapsnap
