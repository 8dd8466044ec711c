// Fuzzes the reader of source maps, and the search for original names. The input is a map or its
// "data:" URL, and may go on, after a zero byte, with the script that it belongs to.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <ranges>
#include <string>
#include <string_view>

#include "formats/source_map/data_url.hpp"
#include "formats/source_map/source_map.hpp"
#include "sources/maps/original_functions.hpp"
#include "sources/maps/script_map.hpp"

namespace {

using namespace heapsnap;

constexpr std::size_t kMostQuestions = 100;

void check_segments(const SourceMap& map) {
  if (!std::ranges::is_sorted(map.segments, {}, &SourceMap::Segment::generated)) std::abort();
  for (const SourceMap::Segment& segment : map.segments) {
    if (segment.source != SourceMap::kNone && segment.source >= map.sources.size()) std::abort();
    if (segment.name != SourceMap::kNone && segment.name >= map.names.size()) std::abort();
    const SourceMap::Segment* found = map.find(segment.generated);
    if (found != nullptr && found->generated != segment.generated) std::abort();
  }
}

void ask(const ScriptMap& map, std::string_view minified, TextPosition position) {
  const auto function = find_original_function(map, minified, position);
  if (function && function->name.empty() != minified.empty()) std::abort();
}

// Nothing here reads a file that the map names.
void ask_with_and_without_script(const SourceMap& data, std::string_view script) {
  const ScriptMap alone(data, "https://app.test/js/app.js.map", {}, nullptr);
  for (std::uint32_t source = 0; source < data.sources.size(); ++source) alone.source_url(source);
  for (const auto& segment : data.segments | std::views::take(kMostQuestions)) {
    ask(alone, "a", segment.generated);
  }
  const ScriptFile file("app.js", std::string(script), 0);
  const ScriptMap paired(data, "", {}, &file);
  for (js::TokenIndex token = 0; token < file.tokens().size(); ++token) {
    paired.original_word(token);
    if (const js::Scope* function = file.scopes().placed_at(token)) {
      const js::TokenIndex name = file.scopes().name_of(*file.scopes().class_or_self(function));
      ask(paired, file.tokens()[name], file.position(token));
    }
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  const std::string_view first = input.substr(0, input.find('\0'));
  const std::string text =
      first.starts_with("data:") ? data_url_content(first) : std::string(first);
  const Options options{.threads = 1};
  Task task(options);
  try {
    ByteReader reader(memory_source(text), "input", task);
    const SourceMap map = read_source_map(reader);
    check_segments(map);
    ask_with_and_without_script(map, input.substr(std::min(size, first.size() + 1)));
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): a refusal is a right answer
  }
  return 0;
}
