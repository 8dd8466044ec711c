#include "analysis/rewrite/original_names.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace heapsnap {
namespace {

// How far before its constructor a class's name is looked for.
constexpr std::ptrdiff_t kSegmentsBack = 2000;
constexpr std::size_t kBytesBack = 20'000;

bool is_word_byte(char c) {
  const int lower = c | 0x20;
  return is_digit(c) || (lower >= 'a' && lower <= 'z') || c == '_' || c == '$' ||
         static_cast<unsigned char>(c) >= 0x80;
}

std::string_view first_word(std::string_view text) {
  while (!text.empty() && (is_json_space(text.front()) || text.front() == '*'))
    text.remove_prefix(1);
  return {text.begin(), std::ranges::find_if_not(text, is_word_byte)};
}

std::string_view last_word(std::string_view text) {
  while (!text.empty() && (is_json_space(text.back()) || text.back() == '*')) text.remove_suffix(1);
  return {std::find_if_not(text.rbegin(), text.rend(), is_word_byte).base(), text.end()};
}

std::string_view after(std::string_view text, std::string_view part) {
  return text.substr(static_cast<std::size_t>(part.data() - text.data()) + part.size());
}

bool is_declaring(std::string_view keyword) { return keyword == "class" || keyword == "function"; }

std::optional<std::string> as_name(std::string_view word) {
  if (word.empty() || is_declaring(word) || word == "extends" || word == "constructor" ||
      word == "async") {
    return std::nullopt;
  }
  return std::string(word);
}

// The name of the last class that is declared in `text`.
std::optional<std::string> last_class_name(std::string_view text) {
  for (std::size_t at = text.rfind("class"); at != std::string_view::npos;
       at = at == 0 ? std::string_view::npos : text.rfind("class", at - 1)) {
    const std::string_view rest = text.substr(at);
    if (first_word(rest) != "class" || (at != 0 && is_word_byte(text[at - 1]))) continue;
    // The word also occurs in comments, where no brace or clause follows the next one.
    const std::string_view name = first_word(rest.substr(5));
    const std::string_view tail = after(rest, name);
    const std::size_t next = tail.find_first_not_of(" \t\r\n");
    const std::string_view clause = first_word(tail);
    if (next != std::string_view::npos &&
        (tail[next] == '{' || tail[next] == '<' || clause == "extends" || clause == "implements")) {
      return as_name(name);
    }
  }
  return std::nullopt;
}

}  // namespace

OriginalNames::Text::Text(std::string_view text) : text_(text), line_starts_{0} {
  const bool has_wide_characters = !is_ascii(text);
  std::size_t units = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t count = utf16_length(text.substr(at, 1));
    if (has_wide_characters) unit_offsets_.insert(unit_offsets_.end(), count, at);
    units += count;
    if (text[at] == '\n') line_starts_.push_back(units);
  }
}

std::size_t OriginalNames::Text::offset(SourceMap::Position position) const {
  if (position.line >= line_starts_.size()) return text_.size();
  const std::size_t unit = line_starts_[position.line] + position.column;
  if (unit_offsets_.empty()) return std::min(unit, text_.size());
  return unit < unit_offsets_.size() ? unit_offsets_[unit] : text_.size();
}

OriginalNames::OriginalNames(const SourceMap& map, std::string generated)
    : map_(map), generated_text_(std::move(generated)), generated_(generated_text_) {
  for (const SourceMap::OriginalFile& source : map.sources) originals_.emplace_back(source.content);
}

std::optional<std::string> OriginalNames::find(std::string_view minified,
                                               SourceMap::Position position) const {
  const SourceMap::Segment* at = map_.find(position);
  if (at == nullptr || minified.empty()) return std::nullopt;
  const bool has_original = !map_.sources[at->source].content.empty();
  if (!generated_text_.empty()) return by_generated_text(minified, *at);
  return has_original ? by_original_text(*at) : by_length(minified, *at);
}

// The segment itself, the next (a class without a constructor is placed at its keyword), and then
// those before it.
std::vector<const SourceMap::Segment*> OriginalNames::segments_near(
    const SourceMap::Segment& at) const {
  const std::ptrdiff_t position = &at - map_.segments.data();
  std::vector<const SourceMap::Segment*> near{&at};
  if (&at != &map_.segments.back()) near.push_back(&at + 1);
  for (std::ptrdiff_t back = 1; back <= std::min(position, kSegmentsBack); ++back)
    near.push_back(&at - back);
  std::erase_if(near,
                [&](const SourceMap::Segment* segment) { return segment->source != at.source; });
  return near;
}

std::optional<std::string> OriginalNames::name_of(const SourceMap::Segment& segment) const {
  if (segment.name != SourceMap::kNone) return map_.names[segment.name];
  const Text& original = originals_[segment.source];
  return as_name(first_word(original.all().substr(original.offset(segment.original))));
}

std::optional<std::string> OriginalNames::by_generated_text(std::string_view minified,
                                                            const SourceMap::Segment& at) const {
  for (const SourceMap::Segment* segment : segments_near(at)) {
    const std::size_t offset = generated_.offset(segment->generated);
    const std::string_view rest = generated_.all().substr(offset);
    if (first_word(rest) != minified) continue;
    // A method before the constructor may use the same short name for a variable of its own.
    const std::string_view tail = after(rest, first_word(rest));
    const std::size_t next = tail.find_first_not_of(' ');
    const bool is_assigned =
        next != std::string_view::npos && tail[next] == '=' &&
        (is_declaring(first_word(tail.substr(next + 1))) || &at - segment <= 1);
    if (is_assigned || is_declaring(last_word(generated_.all().substr(0, offset))))
      return name_of(*segment);
  }
  return std::nullopt;
}

std::optional<std::string> OriginalNames::by_original_text(const SourceMap::Segment& at) const {
  const Text& original = originals_[at.source];
  const std::size_t offset = original.offset(at.original);
  const std::string_view before =
      original.all().substr(0, offset).substr(offset - std::min(offset, kBytesBack));
  const std::string_view rest = original.all().substr(offset);
  const std::string_view word = rest.starts_with('(') ? last_word(before) : first_word(rest);
  if (word == "constructor") return last_class_name(before);
  if (rest.starts_with('(')) return as_name(word);
  if (is_declaring(word)) return as_name(first_word(after(rest, word)));
  return is_declaring(last_word(before)) ? as_name(word) : std::nullopt;
}

// With no text at all: the nearest named segment that is about as long as the minified name.
std::optional<std::string> OriginalNames::by_length(std::string_view minified,
                                                    const SourceMap::Segment& at) const {
  for (const SourceMap::Segment* segment : segments_near(at)) {
    if (segment->name == SourceMap::kNone || !as_name(map_.names[segment->name])) continue;
    if (segment == &at || segment == &map_.segments.back()) return name_of(*segment);
    // What follows the place itself is a parameter, unless the place is the keyword "class".
    if (segment > &at && segment->generated.column - at.generated.column != 6) continue;
    const std::size_t length = segment[1].generated.column - segment->generated.column;
    if (length >= minified.size()) return name_of(*segment);
  }
  return std::nullopt;
}

}  // namespace heapsnap
