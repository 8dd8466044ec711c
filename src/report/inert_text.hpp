// Text from a snapshot, made unable to act on whatever shows it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace heapsnap::report {

/// For a terminal: one line of UTF-8, with the characters that control or reorder it spelled out,
/// and cut to `limit` characters.
std::string printable(std::string_view text, std::size_t limit = std::string::npos);

/// As that, but uncut, and with its line ends and tabs.
std::string printable_lines(std::string_view text);

/// Valid JSON text, with those characters as escapes where JSON itself does not demand that.
std::string printable_json(std::string_view json);

/// For a spreadsheet: behind an apostrophe if it might be run, and without NULs, which few readers
/// can take.
std::string spreadsheet_text(std::string_view text);

/// The columns of a terminal that printable text takes.
std::size_t display_width(std::string_view text);

}  // namespace heapsnap::report
