#include "sources/maps/original_functions.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace heapsnap {
namespace {

// How far before its constructor a class's name is looked for.
constexpr std::ptrdiff_t kSegmentsBack = 2000;
constexpr std::size_t kBytesBack = 20'000;

std::string_view first_word(std::string_view text) {
  while (!text.empty() && (is_json_space(text.front()) || text.front() == '*'))
    text.remove_prefix(1);
  return js::leading_word(text);
}

std::string_view last_word(std::string_view text) {
  while (!text.empty() && (is_json_space(text.back()) || text.back() == '*')) text.remove_suffix(1);
  return {std::find_if_not(text.rbegin(), text.rend(), js::is_word_byte).base(), text.end()};
}

std::string_view after(std::string_view text, std::string_view part) {
  return text.substr(static_cast<std::size_t>(part.data() - text.data()) + part.size());
}

bool starts_function(std::string_view keyword) {
  return keyword == "class" || keyword == "function";
}

std::string_view as_name(std::string_view word) {
  return js::is_declaring_keyword(word) ? "" : word;
}

// The variable that `text` ends in assigning to, as in "const name = async ".
std::string_view assigned_variable(std::string_view text) {
  if (last_word(text) == "async") text = text.substr(0, text.rfind("async"));
  const std::size_t sign = text.find_last_not_of(" \t\r\n");
  if (sign == std::string_view::npos || text[sign] != '=') return {};
  text = text.substr(0, sign);
  const std::string_view name = last_word(text);
  const std::string_view keyword = last_word({text.begin(), name.begin()});
  return js::is_declaring_keyword(keyword) ? name : "";
}

// The name of the last class that is declared in `text`.
std::string_view last_class_name(std::string_view text) {
  for (std::size_t at = text.rfind("class"); at != std::string_view::npos;
       at = at == 0 ? std::string_view::npos : text.rfind("class", at - 1)) {
    const std::string_view rest = text.substr(at);
    if (first_word(rest) != "class" || (at != 0 && js::is_word_byte(text[at - 1]))) continue;
    // The word also occurs in comments, where no brace or clause follows the next one.
    const std::string_view name = first_word(rest.substr(5));
    const std::string_view tail = after(rest, name);
    const std::size_t next = tail.find_first_not_of(" \t\r\n");
    const std::string_view clause = first_word(tail);
    if (next != std::string_view::npos &&
        (tail[next] == '{' || tail[next] == '<' || clause == "extends" || clause == "implements")) {
      return name.empty() ? assigned_variable(text.substr(0, at)) : as_name(name);
    }
  }
  return {};
}

// With the script at hand, the name is a token near the function's start.
std::string_view by_script(const ScriptMap& map, std::string_view minified, TextPosition position) {
  const js::Scopes& scopes = map.file()->scopes();
  const js::Scope* placed = map.file()->function_at(position);
  if (placed == nullptr) return {};
  const js::Scope& function = *scopes.class_or_self(placed);
  // Bundlers give a class that refers to itself a second name beside its variable's.
  const js::TokenIndex variable = scopes.assigned_name(function.first);
  const bool is_aliased =
      function.kind == js::Scope::Kind::class_body && scopes.is_variable(variable);
  for (const js::TokenIndex name : {function.name, variable}) {
    if (map.file()->tokens()[name] != minified) continue;
    const std::string_view own = map.original_word(name);
    const std::string_view alias = is_aliased ? map.original_word(variable) : "";
    const bool is_second = own.starts_with('_') && own.substr(1) == alias;
    return is_second ? alias : own;
  }
  return {};
}

std::string_view by_original_text(const SourceText& original, TextPosition position) {
  const std::size_t offset = original.offset(position);
  const std::string_view before =
      original.all().substr(0, offset).substr(offset - std::min(offset, kBytesBack));
  const std::string_view rest = original.all().substr(offset);
  const std::string_view word = rest.starts_with('(') ? last_word(before) : first_word(rest);
  if (word == "constructor") return last_class_name(before);
  if (const std::string_view variable = assigned_variable(before); !variable.empty())
    return variable;
  if (rest.starts_with('(')) return as_name(word);
  if (starts_function(word)) return as_name(first_word(after(rest, word)));
  return starts_function(last_word(before)) ? as_name(word) : "";
}

// With no text at all: the nearest named segment that is about as long as the minified name. A
// class without a constructor is placed at its keyword, and so has its name just after.
std::string_view by_length(const SourceMap& map, std::string_view minified,
                           const SourceMap::Segment& at) {
  constexpr std::uint32_t kKeywordLength = sizeof "class";
  const auto name_of = [&](const SourceMap::Segment& segment) {
    return segment.name == SourceMap::kNone || segment.source != at.source
               ? ""
               : as_name(map.names[segment.name]);
  };
  if (!name_of(at).empty()) return name_of(at);
  if (&at != &map.segments.back()) {
    const SourceMap::Segment& next = (&at)[1];
    if (next.generated.column - at.generated.column == kKeywordLength && !name_of(next).empty())
      return name_of(next);
  }
  for (std::ptrdiff_t back = 1; back <= std::min(&at - map.segments.data(), kSegmentsBack);
       ++back) {
    const SourceMap::Segment* segment = &at - back;
    const std::size_t length = segment[1].generated.column - segment->generated.column;
    if (length >= minified.size() && !name_of(*segment).empty()) return name_of(*segment);
  }
  return {};
}

}  // namespace

std::optional<OriginalFunction> find_original_function(const ScriptMap& map,
                                                       std::string_view minified,
                                                       TextPosition position) {
  const SourceMap::Segment* at = map.data().find(position);
  if (at == nullptr) return std::nullopt;
  std::string_view name;
  if (map.file() != nullptr) {
    name = by_script(map, minified, position);
  } else if (!map.data().sources[at->source].content.empty()) {
    name = by_original_text(map.source_text(at->source), at->original);
  } else {
    name = by_length(map.data(), minified, *at);
  }
  return OriginalFunction{name.empty() || minified.empty() ? minified : name,
                          map.data().sources[at->source].name, at->original};
}

}  // namespace heapsnap
