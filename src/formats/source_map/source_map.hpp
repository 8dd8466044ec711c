// Source maps, revision 3 (ECMA-426). Lines and columns count from 0, in UTF-16 code units.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "io/byte_reader.hpp"

namespace heapsnap {

struct SourceMap {
  static constexpr std::uint32_t kNone = ~std::uint32_t{0};

  struct Position {
    std::uint32_t line;
    std::uint32_t column;

    auto operator<=>(const Position&) const = default;
  };

  /// Generated code, from `generated` up to the next segment, and where it came from.
  struct Segment {
    Position generated;
    std::uint32_t source;  ///< or kNone
    Position original;
    std::uint32_t name;  ///< or kNone
  };

  struct OriginalFile {
    std::string name;
    std::string content;  ///< empty unless the map embeds it
  };

  std::vector<OriginalFile> sources;
  std::vector<std::string> names;
  std::vector<Segment> segments;  ///< in the order of the generated code

  /// The segment that a position lies in, or null.
  const Segment* find(Position generated) const;
};

/// Reads a plain map or an index map. Throws InputError.
SourceMap read_source_map(ByteReader& reader);

}  // namespace heapsnap
