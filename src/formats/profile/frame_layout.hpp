// Whether a text of frame times is a plain list or a table, going by its first rows.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/byte_reader.hpp"

namespace heapsnap {

struct FrameLayout {
  std::optional<double> first_number{};  ///< if each frame has its number before it
  bool has_one_column = false;           ///< then a comma between digits parts no frames
};

inline constexpr const char* kAmbiguousComma =
    "a comma here may be a decimal comma, mark thousands, or part two numbers; write one frame "
    "time a line, as 16.7";

/// Passes the title, if there is one. Throws InputError for what could be read in several ways.
FrameLayout read_frame_layout(ByteReader& reader);

/// The start of `text` in quotes, for a message.
std::string quoted_excerpt(std::string_view text);

}  // namespace heapsnap
