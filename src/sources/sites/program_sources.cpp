#include "sources/sites/program_sources.hpp"

#include <algorithm>
#include <utility>

#include "engines/module_names.hpp"
#include "engines/script_urls.hpp"
#include "formats/json/json_parser.hpp"

namespace heapsnap::sites {
namespace {

constexpr std::uint64_t kMostBytesRead = std::uint64_t{512} << 20;
constexpr std::uint64_t kLargestManifest = std::uint64_t{1} << 20;
constexpr std::size_t kLongestLine = 240;
constexpr std::size_t kBytesBeforeColumn = 40;
constexpr std::size_t kBytesOfMinified = 120;
constexpr std::uint32_t kLinesAround = 2;

// Bytes from `start` on, cut between characters, with a mark at each cut.
std::string excerpt(std::string_view line, std::size_t start, std::size_t length) {
  const auto boundary = [&](std::size_t at) {
    while (at < line.size() && (static_cast<unsigned char>(line[at]) & 0xC0) == 0x80) ++at;
    return std::min(at, line.size());
  };
  const std::size_t end = boundary(start + length);
  start = boundary(start);
  return (start != 0 ? "…" : "") + std::string(line.substr(start, end - start)) +
         (end != line.size() ? "…" : "");
}

void fill_frame(Site& site, const SourceText& text, TextPosition position) {
  site.line = position.line + 1;
  site.column = position.column + 1;
  const std::string_view line = text.line(position.line);
  if (line.size() > kLongestLine) {
    const std::size_t at = text.offset(position) - text.offset({position.line, 0});
    site.text = excerpt(line, at - std::min(at, kBytesBeforeColumn), kBytesOfMinified);
    return;
  }
  site.text = line;
  for (std::uint32_t above = std::min(position.line, kLinesAround); above > 0; --above)
    site.before.push_back(excerpt(text.line(position.line - above), 0, kLongestLine));
  for (std::uint32_t below = 1; below <= kLinesAround && position.line + below < text.line_count();
       ++below)
    site.after.push_back(excerpt(text.line(position.line + below), 0, kLongestLine));
  while (!site.after.empty() && site.after.back().empty()) site.after.pop_back();
}

// A package may be installed under another name than its own.
void fill_package(Site& site, const std::string& path) {
  const std::string_view package = package_of(path);
  if (package.empty()) return;
  site.package = package;
  std::optional<std::string> text =
      read_source_file(std::string(package_folder(path)) + "/package.json", kLargestManifest);
  json::Parser parser;
  if (const std::optional<json::Value> manifest = text ? parser.parse(*text) : std::nullopt) {
    site.package = json::text_or((*manifest)["name"], package);
    site.package_version = json::text_or((*manifest)["version"]);
  }
}

}  // namespace

ProgramSources::ProgramSources(const Graph& graph, const Modules& modules, SourceFolders folders,
                               Task& task)
    : modules_(modules), folders_(std::move(folders)), task_(task) {
  std::map<std::pair<std::string, std::string_view>, std::shared_ptr<Entry>> loads;
  for (auto& [node, script] : find_loaded_scripts(graph, task)) {
    std::shared_ptr<Entry>& entry = loads[{script.name, *script.start}];
    if (!entry) {
      std::string package(package_of(script_path(script.name)));
      entry = std::make_shared<Entry>(Entry{std::move(script), std::move(package)});
      distinct_.push_back(node);
    }
    entries_.emplace(node, entry);
  }
}

const ScriptFile* ProgramSources::file(NodeIndex script) {
  if (!is_programs(script)) return nullptr;
  Entry& entry = *entries_.at(script);
  if (!entry.search) {
    task_.poll();
    entry.search =
        bytes_read_ < kMostBytesRead ? find_script_file(entry.script, folders_) : ScriptSearch{};
    if (!entry.search->file) entry.search->file = find_original_file(entry.script, folders_);
    if (entry.search->file) bytes_read_ += entry.search->file->text().all().size();
  }
  return entry.search->file.get();
}

const ScriptFile* ProgramSources::require(NodeIndex script) {
  const ScriptFile* found = file(script);
  if (found == nullptr && is_programs(script) && note_.empty())
    note_ = why_missing(*entries_.at(script));
  return found;
}

std::string ProgramSources::why_missing(const Entry& entry) const {
  const std::string name = modules_.short_name(entry.script.name);
  if (entry.script.name.ends_with(kTranspiledMark))
    return name +
           " was transpiled as it loaded, so its lines are unknown; --sources DIR searches it by "
           "names";
  if (entry.script.name == nodejs::kUnnamedScript) return "the code was run from a string";
  if (entry.search && entry.search->met_other_text)
    return name + " has changed since the snapshot, or is not the text that ran";
  return name + " was not found; give its folder with --sources";
}

// A package's readable file is shown as it was installed, since that is what can be opened and
// patched.
const ScriptMap* ProgramSources::map_for(NodeIndex script, js::TokenIndex token) {
  Entry& entry = *entries_.at(script);
  const ScriptFile* code = file(script);
  if (!code->has_run()) return nullptr;
  if (!entry.package.empty() &&
      code->text().line(code->position(token).line).size() <= kLongestLine)
    return nullptr;
  std::vector<std::string> warnings;
  if (!entry.map)
    entry.map = find_script_map(entry.script, code, folders_, MapPlaces::anywhere, task_, warnings);
  return entry.map->get();
}

std::string_view ProgramSources::original_word(NodeIndex script, js::TokenIndex token) {
  const ScriptMap* map = map_for(script, token);
  return map != nullptr ? map->original_word(token) : file(script)->tokens()[token];
}

Site ProgramSources::site_at(NodeIndex script, js::TokenIndex token) {
  const ScriptFile& code = *file(script);
  const std::string& name = entries_.at(script)->script.name;
  Site site;
  site.file = name;
  const SourceText* text = &code.text();
  TextPosition position = code.position(token);
  const ScriptMap* map = map_for(script, token);
  if (const SourceMap::Segment* segment = map != nullptr ? map->data().find(position) : nullptr) {
    const SourceText& original = map->source_text(segment->source);
    const std::string_view line = original.line(segment->original.line);
    // A file that the map only names may have changed since it was built.
    const bool is_embedded = !map->data().sources[segment->source].content.empty();
    if (is_embedded ? !line.empty()
                    : line.find(map->original_word(token)) != std::string_view::npos) {
      site.file = map->source_url(segment->source);
      text = &original;
      position = segment->original;
    }
  }
  fill_frame(site, *text, position);
  site.short_name = modules_.short_name(site.file);
  if (!is_remote_script(site.file)) site.file = script_path(site.file);
  site.package = package_of(script_path(site.file));
  // Only the manifest of a file that was read is the right one.
  if (package_of(path_text(code.path())) == site.package)
    fill_package(site, path_text(code.path()));
  return site;
}

}  // namespace heapsnap::sites
