// A script's source map: finding it, and asking it for the author's places and names.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/source_map/source_map.hpp"
#include "sources/script_search.hpp"

namespace heapsnap {

class ScriptMap {
 public:
  /// `file` is the script's, or null; it must outlive this. `url` is the map's as the program saw
  /// it, and `path` where it was read.
  ScriptMap(SourceMap map, std::string url, std::filesystem::path path, const ScriptFile* file);

  const SourceMap& data() const { return map_; }
  const ScriptFile* file() const { return file_; }

  /// An original file's path or URL, in full.
  std::string source_url(std::uint32_t source) const;
  /// An original file's text: the map's copy, or else that of the file which it names. May be
  /// empty.
  const SourceText& source_text(std::uint32_t source) const;

  /// The name that the author wrote where a segment starts, or empty.
  std::string_view name_at(const SourceMap::Segment& segment) const;
  /// The segment that starts with a token of the script's file, or null.
  const SourceMap::Segment* segment_of(js::TokenIndex token) const;
  /// What the author called a word of the script's file. The word itself, if the map does not say.
  std::string_view original_word(js::TokenIndex token) const;

 private:
  SourceMap map_;
  std::string url_;
  std::filesystem::path path_;
  const ScriptFile* file_;
  mutable std::map<std::uint32_t, std::string> files_read_;
  mutable std::map<std::uint32_t, SourceText> texts_;
};

enum class MapPlaces : std::uint8_t {
  folders,  ///< only the folders, and the script's own text
  anywhere  ///< also wherever the script's file links to
};

/// Follows the script's `sourceMappingURL`, and else looks for its name with ".map". Null if it has
/// no map. One that is damaged adds a sentence to `warnings`.
std::unique_ptr<ScriptMap> find_script_map(const LoadedScript& script, const ScriptFile* file,
                                           SourceFolders& folders, MapPlaces places, Task& task,
                                           std::vector<std::string>& warnings);

}  // namespace heapsnap
