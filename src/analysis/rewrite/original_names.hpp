#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/source_map/source_map.hpp"

namespace heapsnap {

/// Finds what the author called a minified class or function. V8 gives the place of a function's
/// parameter list, or of a class's constructor, so the name is somewhere before it. A map need not
/// list names at all, so the texts are consulted where they are at hand.
class OriginalNames {
 public:
  /// `generated` is the minified script's text, or empty.
  OriginalNames(const SourceMap& map, std::string generated);

  std::optional<std::string> find(std::string_view minified, SourceMap::Position position) const;

 private:
  class Text {
   public:
    explicit Text(std::string_view text);
    std::string_view all() const { return text_; }
    /// The byte offset of a position, or the text's end.
    std::size_t offset(SourceMap::Position position) const;

   private:
    std::string_view text_;
    std::vector<std::size_t> line_starts_;
    std::vector<std::size_t> unit_offsets_;  // per UTF-16 code unit; empty for ASCII
  };

  std::optional<std::string> by_generated_text(std::string_view minified,
                                               const SourceMap::Segment& at) const;
  std::optional<std::string> by_original_text(const SourceMap::Segment& at) const;
  std::optional<std::string> by_length(std::string_view minified,
                                       const SourceMap::Segment& at) const;
  std::optional<std::string> name_of(const SourceMap::Segment& segment) const;
  std::vector<const SourceMap::Segment*> segments_near(const SourceMap::Segment& at) const;

  const SourceMap& map_;
  std::string generated_text_;
  Text generated_;
  std::vector<Text> originals_;
};

}  // namespace heapsnap
