// Lines of source that a finding points at, and where to look for them. These are plain values.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace heapsnap {

/// A line that adds the reference which piles up. Lines and columns count from 1.
struct Site {
  std::string file;        ///< a path or URL; the author's file, if a source map was followed
  std::string short_name;  ///< `file` for people, such as "src/cache.js"
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  std::string text;                 ///< the line; of a minified one, the part around the column
  std::vector<std::string> before;  ///< the lines just above it
  std::vector<std::string> after;   ///< the lines just below it
  std::string reason;               ///< such as "adds to sessions"
  std::string package;              ///< empty for the program's own code
  std::string package_version;
};

struct SourceOptions {
  /// False reads no file, so findings have no sites.
  bool read = true;
  /// Where to look for scripts and source maps, before the folder `sources` beside the snapshot
  /// and the paths that the snapshot gives.
  std::filesystem::path folder{};
};

}  // namespace heapsnap
