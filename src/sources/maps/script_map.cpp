#include "sources/maps/script_map.hpp"

#include <algorithm>
#include <utility>

#include "engines/script_urls.hpp"
#include "formats/source_map/data_url.hpp"

namespace heapsnap {
namespace {

namespace fs = std::filesystem;

class MapSearch {
 public:
  MapSearch(const LoadedScript& script, const ScriptFile* file, Task& task,
            std::vector<std::string>& warnings)
      : script_(script), file_(file), task_(task), warnings_(warnings) {}

  std::unique_ptr<ScriptMap> run(SourceFolders& folders, MapPlaces places) {
    const std::string_view link = file_ != nullptr ? file_->map_url() : script_.map_url;
    // The snapshot's own copy of an inline map is cut short.
    if (link.starts_with("data:") && file_ != nullptr)
      return read(data_url_content(link), script_.name, file_->path());
    const bool is_linked = !link.empty() && !link.starts_with("data:");
    const std::string usual = std::string(base_name(script_path(script_.name))) + ".map";
    const std::string reference =
        is_linked ? percent_decoded(link.substr(0, link.find_first_of("?#"))) : usual;
    const std::string url = resolve_url(script_.name, reference);
    if (file_ != nullptr && (places == MapPlaces::anywhere || folders.contains(file_->path()))) {
      const fs::path beside = script_path(resolve_url(path_text(file_->path()), reference));
      if (!is_remote_script(reference) && is_readable_file(beside, kMaxSourceMapBytes))
        return read(read_source_file(beside, kMaxSourceMapBytes), url, beside);
    }
    for (const std::string& wanted : {script_path(url), script_path(script_.name) + ".map"}) {
      for (const fs::path& path : folders.find(wanted)) {
        if (is_for_another_script(path)) continue;
        auto map = read(read_source_file(path, kMaxSourceMapBytes), url, path);
        if (map && fits(map->data())) return map;
      }
      if (reference == usual) break;
    }
    return nullptr;
  }

 private:
  std::unique_ptr<ScriptMap> read(const std::optional<std::string>& text, const std::string& url,
                                  const fs::path& path) {
    if (!text) return nullptr;
    try {
      ByteReader reader(memory_source(*text), path_text(path), task_);
      return std::make_unique<ScriptMap>(read_source_map(reader), url, path, file_);
    } catch (const InputError& error) {
      warnings_.push_back(std::string("a source map was left out: ") + error.what());
      return nullptr;
    }
  }

  // A map that was found by its name alone may be that of any script of that name.
  bool is_for_another_script(const fs::path& map) const {
    const fs::path beside = map.parent_path() / map.stem();
    if (is_readable_file(beside, kMaxScriptBytes)) return !open_script(beside, script_);
    return package_of(script_path(script_.name)) != package_of(path_text(map));
  }

  // Tools mark a place at or near the start of each function that the author wrote.
  bool fits(const SourceMap& map) const {
    constexpr std::uint32_t kNearColumns = 80;
    const auto marked = std::ranges::count_if(script_.functions, [&](const auto& function) {
      const TextPosition position = function.first;
      const SourceMap::Segment* segment = map.find(position);
      return segment != nullptr && position.column - segment->generated.column <= kNearColumns;
    });
    return marked != 0 && 4 * marked >= std::ssize(script_.functions);
  }

  const LoadedScript& script_;
  const ScriptFile* file_;
  Task& task_;
  std::vector<std::string>& warnings_;
};

}  // namespace

ScriptMap::ScriptMap(SourceMap map, std::string url, fs::path path, const ScriptFile* file)
    : map_(std::move(map)), url_(std::move(url)), path_(std::move(path)), file_(file) {}

std::string ScriptMap::source_url(std::uint32_t source) const {
  return resolve_url(url_, map_.sources[source].name);
}

const SourceText& ScriptMap::source_text(std::uint32_t source) const {
  if (const auto known = texts_.find(source); known != texts_.end()) return known->second;
  const SourceMap::OriginalFile& original = map_.sources[source];
  std::string_view text = original.content;
  if (text.empty() && !is_remote_script(original.name)) {
    const std::string path = script_path(resolve_url(path_text(path_), original.name));
    // Nothing vouches for this file, so it must at least be source code.
    if (is_source_file(path)) text = files_read_[source] = read_source_file(path).value_or("");
  }
  return texts_.emplace(source, text).first->second;
}

std::string_view ScriptMap::name_at(const SourceMap::Segment& segment) const {
  if (segment.name != SourceMap::kNone) return map_.names[segment.name];
  // A file that the map only names may have changed since.
  if (map_.sources[segment.source].content.empty()) return {};
  const SourceText& original = source_text(segment.source);
  return js::leading_word(original.all().substr(original.offset(segment.original)));
}

const SourceMap::Segment* ScriptMap::segment_of(js::TokenIndex token) const {
  const TextPosition position = file_->position(token);
  const SourceMap::Segment* segment = map_.find(position);
  return segment != nullptr && segment->generated == position ? segment : nullptr;
}

std::string_view ScriptMap::original_word(js::TokenIndex token) const {
  const std::string_view word = file_->tokens()[token];
  const SourceMap::Segment* segment = segment_of(token);
  const std::string_view name = segment != nullptr ? name_at(*segment) : "";
  // What a bundler adds is mapped to the keyword of the statement that it stands for.
  const bool is_name = !name.empty() && !js::is_declaring_keyword(name) &&
                       name.starts_with('#') == word.starts_with('#');
  return is_name ? name : word;
}

std::unique_ptr<ScriptMap> find_script_map(const LoadedScript& script, const ScriptFile* file,
                                           SourceFolders& folders, MapPlaces places, Task& task,
                                           std::vector<std::string>& warnings) {
  return MapSearch(script, file, task, warnings).run(folders, places);
}

}  // namespace heapsnap
