#include "sources/script_search.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "base/js_strings.hpp"
#include "engines/script_urls.hpp"
#include "engines/v8_names.hpp"
#include "sources/js/expressions.hpp"

namespace heapsnap {
namespace {

// A copy with less ASCII than this vouches only for a file that it holds whole.
constexpr std::size_t kShortestCutCopy = v8::kLongestString / 4;
constexpr std::size_t kSmallestHeader = 12;
constexpr std::size_t kLargestPaddedHeader = 23;

// Some versions of V8 write other characters than ASCII as question marks, so each run of either
// counts as one.
std::string comparable(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (c != '?' && static_cast<unsigned char>(c) < 0x80) {
      result += c;
    } else if (!result.ends_with('?')) {
      result += '?';
    }
  }
  return result;
}

// `size` is that of a string in the heap, with its header and one or two bytes a character.
bool has_size(std::string_view text, std::uint64_t size) {
  const std::size_t length = utf16_length(text);
  // The engine may have kept a byte order mark.
  return std::ranges::any_of(
      std::array{length, 2 * length, 2 * length + 2}, [&](std::size_t bytes) {
        return size >= bytes + kSmallestHeader && size <= bytes + kLargestPaddedHeader;
      });
}

// Node runs TypeScript with its types blanked out, and with a comment added at its end.
bool is_stripped_to(std::string_view text, std::string_view start, const LoadedScript& script) {
  const std::string copy = comparable(start.substr(0, start.rfind("\n\n//# sourceURL=")));
  const std::string original = comparable(text.substr(0, 4 * start.size() + 1));
  const auto is_same_or_blank = [](char ran, char written) {
    return ran == written || ran == ' ' || ran == ';';
  };
  return !copy.empty() && (script.text_size == 0 || script.text_size > utf16_length(text)) &&
         std::ranges::mismatch(copy, original, is_same_or_blank).in1 == copy.end();
}

bool is_copied_by(std::string_view text, const LoadedScript& script) {
  std::string_view start = script.start.value_or("");
  if (start.starts_with("\uFEFF")) start.remove_prefix(3);
  const std::string copy = comparable(start);
  const std::string original = comparable(text.substr(0, 4 * start.size() + 1));
  const bool is_whole = start.size() + 4 < v8::kLongestString || copy.size() < kShortestCutCopy;
  if (is_whole ? original != copy : !original.starts_with(copy)) return false;
  return script.text_size == 0 || has_size(text, script.text_size);
}

// Where in a file the script starts. What follows a script within a page is cut off.
std::optional<std::size_t> cut_to_script(std::string& text, const std::filesystem::path& path,
                                         const LoadedScript& script) {
  if (!script.start || is_copied_by(text, script)) return 0;
  if (needs_transpiling(script.name) && !script.name.ends_with(kTranspiledMark) &&
      is_source_file(path) && is_stripped_to(text, *script.start, script))
    return 0;
  if (!is_remote_script(script.name)) return std::nullopt;
  for (std::size_t tag = text.find("<script"); tag != std::string::npos;) {
    const std::size_t end = text.find("</script", tag);
    const std::size_t start = text.find('>', tag) + 1;
    if (end == std::string::npos || start == 0 || start > end) break;
    if (is_copied_by(std::string_view(text).substr(start, end - start), script)) {
      text.resize(end);
      return start;
    }
    tag = text.find("<script", end);
  }
  return std::nullopt;
}

// An edit further down moves the functions after it, even if it keeps the file's length.
bool has_functions_in_place(const SourceText& text, const LoadedScript& script) {
  return std::ranges::all_of(script.functions, [&](const auto& function) {
    if (function.first == TextPosition{}) return true;
    // A test runner counts the first line's columns from the end of its wrapper.
    if (function.first.line == 0 && script.map_url.starts_with("data:")) return true;
    const std::size_t offset = text.offset(function.first);
    if (offset == text.all().size()) return false;
    const char c = text.all()[offset];
    // Newer versions of V8 place what sets up a class's fields at the first of its members.
    return std::string_view("(<#[*'\"").find(c) != std::string_view::npos ||
           (js::is_word_byte(c) && !js::is_word_byte(text.all()[offset - 1]));
  });
}

// Null unless the file has the names of the script's functions, which is all that they are known
// by.
std::unique_ptr<ScriptFile> open_original(const std::filesystem::path& path,
                                          const LoadedScript& script) {
  std::optional<std::string> text = is_source_file(path) ? read_source_file(path) : std::nullopt;
  if (!text) return nullptr;
  auto file = std::make_unique<ScriptFile>(path, std::move(*text), 0);
  const js::Tokens& tokens = file->tokens();
  std::map<std::string_view, const js::Scope*> named;  // null for a name that several have
  std::set<std::string_view> words;
  for (js::TokenIndex at = 0; at < tokens.size(); ++at) {
    words.insert({tokens[at], js::string_text(tokens, at)});
    const js::Scope* function = file->scopes().placed_at(at);
    if (function == nullptr || function->head != at) continue;
    const auto [entry, is_new] = named.emplace(tokens[file->scopes().name_of(*function)], function);
    if (!is_new) entry->second = nullptr;
  }
  named.erase("");
  ScriptFile::Functions functions;
  std::size_t missing = 0;
  for (const auto& [position, name] : script.functions) {
    // Transpilers add helpers, and accessors for exports.
    if (name.starts_with('_') || name == "get" || js::leading_word(name) != name) continue;
    if (named.contains(name)) functions.emplace(position, named.at(name));
    missing += words.contains(name) || name.empty() ? 0 : 1;
  }
  if (missing > functions.size() / 4) return nullptr;
  file->mark_as_original(std::move(functions));
  return file;
}

}  // namespace

std::unique_ptr<ScriptFile> open_script(const std::filesystem::path& path,
                                        const LoadedScript& script) {
  std::optional<std::string> text = read_source_file(path);
  const std::optional<std::size_t> start = text ? cut_to_script(*text, path, script) : std::nullopt;
  if (!start) return nullptr;
  auto file = std::make_unique<ScriptFile>(path, std::move(*text), *start);
  return has_functions_in_place(file->text(), script) ? std::move(file) : nullptr;
}

ScriptSearch find_script_file(const LoadedScript& script, SourceFolders& folders) {
  std::string path = script_path(script.name);
  if (path.empty() || path.ends_with('/')) path += "index.html";
  std::vector<std::filesystem::path> candidates = folders.find(path);
  const bool is_local = script.start && !is_remote_script(script.name);
  if (is_local) candidates.emplace_back(path);
  ScriptSearch search;
  for (const std::filesystem::path& candidate : candidates) {
    search.file = open_script(candidate, script);
    if (search.file) break;
    search.met_other_text |= is_readable_file(candidate, kMaxScriptBytes);
  }
  return search;
}

std::unique_ptr<ScriptFile> find_original_file(const LoadedScript& script, SourceFolders& folders) {
  if (!script.name.ends_with(kTranspiledMark)) return nullptr;
  const std::vector<std::filesystem::path> files = folders.find(script_path(script.name));
  return files.empty() ? nullptr : open_original(files[0], script);
}

}  // namespace heapsnap
