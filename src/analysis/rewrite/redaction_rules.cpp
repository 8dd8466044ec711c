#include "analysis/rewrite/redaction_rules.hpp"

#include <algorithm>
#include <initializer_list>
#include <random>
#include <utility>

#include "base/text.hpp"
#include "engines/ark_names.hpp"
#include "engines/v8_names.hpp"

namespace heapsnap {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;
constexpr std::string_view kSymbolKeyStart = "<symbol ";

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> texts) {
  return std::ranges::find(texts, text) != texts.end();
}

// What an engine calls such a node when it does not write its value.
bool is_stand_in_for_value(NodeType type, std::string_view text) {
  switch (type) {
    case NodeType::concatenated_string: return text == "(concatenated string)";
    case NodeType::sliced_string: return text == "(sliced string)";
    case NodeType::bigint: return is_one_of(text, {"bigint", "BigInt"});
    // DevTools' statistics count a symbol that is named like an array as one.
    case NodeType::symbol: return is_one_of(text, {"symbol", "private symbol", v8::kArray});
    case NodeType::number:
      return is_one_of(text, {"number", "smi number", "heap number", "int", "bool", "double"});
    default: return false;
  }
}

bool is_built_in_class(std::string_view name) {
  return is_one_of(name, {v8::kPlainObject, v8::kArray, "Map", "Set", "WeakMap", "WeakSet",
                          "WeakRef", "Promise", "ArrayBuffer", "global", "Window"});
}

bool is_well_known_symbol(std::string_view description) {
  constexpr std::string_view kPrefix = "Symbol.";
  return description.starts_with(kPrefix) &&
         is_one_of(description.substr(kPrefix.size()),
                   {"asyncDispose", "asyncIterator", "dispose", "hasInstance", "isConcatSpreadable",
                    "iterator", "match", "matchAll", "replace", "search", "species", "split",
                    "toPrimitive", "toStringTag", "unscopables"});
}

// Such as "system / Context", but not "system / SharedFunctionInfo / someFunction".
bool is_engine_name(std::string_view name) {
  if (!name.starts_with(v8::kSystemPrefix)) return false;
  const std::size_t detail = name.find(" / ", v8::kSystemPrefix.size());
  return detail == kNowhere || name.substr(detail).starts_with(" / scope @");
}

// With a folder and an extension, unlike a route such as "/api/users".
bool is_absolute_file_path(std::string_view name) {
  const bool is_absolute = name.starts_with('/') || (name.size() > 2 && name.substr(1, 2) == ":\\");
  const std::size_t last_part = name.find_last_of("/\\");
  return is_absolute && last_part != 0 && name.find('.', last_part) != kNowhere;
}

// Where the first URL starts.
std::size_t find_url(std::string_view name) {
  std::size_t start = name.find("://");
  if (start != kNowhere) start = name.find_last_of(" (\"'", start) + 1;
  for (const std::string_view scheme : {"data:", "blob:", "javascript:", "mailto:", "about:"}) {
    const std::size_t at = name.find(scheme);
    if (at != kNowhere && (at == 0 || name[at - 1] == ' ')) start = std::min(start, at);
  }
  return start;
}

}  // namespace

Tokens::Tokens() : prefix_("r") {
  std::random_device random;
  for (int digit = 0; digit < 5; ++digit) prefix_ += "0123456789abcdef"[random() % 16];
  prefix_ += '_';
}

std::string Tokens::of(std::string_view text) {
  return prefix_ + std::to_string(raw(interner_.intern(text)));
}

std::string Tokens::elided(std::string text) const {
  for (std::size_t at = 0; (at = text.find(prefix_, at)) != kNowhere;) {
    text.replace(at, text.find_first_not_of("0123456789", at + prefix_.size()) - at, "…");
  }
  return text;
}

RedactionRules::RedactionRules(const Graph& graph, Tokens& tokens, Hidden hidden, Task& task)
    : tokens_(tokens),
      hidden_(hidden),
      is_ark_(ark::wrote(graph)),
      scripts_(find_script_names(graph, task)),
      string_tags_(find_string_tags(graph, task)) {}

std::string RedactionRules::hide_from(std::string_view name, std::size_t start) {
  if (start >= name.size()) return std::string(name);
  return std::string(name.substr(0, start)) + tokens_.of(name.substr(start));
}

// A symbol's description runs from `start` up to the name's last character, which closes it.
std::string RedactionRules::symbol(std::string_view name, std::size_t start) {
  if (is_well_known_symbol(name.substr(start, name.size() - start - 1))) return std::string(name);
  // The prefix tells Node's own globals from the program's.
  constexpr std::string_view kNodes = "node:";
  if (name.substr(start).starts_with(kNodes)) start += kNodes.size();
  return hide_from(name.substr(0, name.size() - 1), start) + name.back();
}

std::string RedactionRules::place(std::string_view url) {
  const std::size_t scheme_end = url.find("://");
  if (hidden_ != Hidden::values || (find_url(url) == 0 && url.find(':') != scheme_end)) {
    return hide_from(url, 0);
  }
  const std::size_t host = scheme_end == kNowhere ? 0 : scheme_end + 3;
  const std::size_t credentials_end = url.substr(0, url.find_first_of("/?#", host)).rfind('@');
  const bool has_credentials = scheme_end != kNowhere && credentials_end != kNowhere;
  const std::string_view rest = url.substr(has_credentials ? credentials_end + 1 : host);
  return std::string(url.substr(0, host)).append(rest.substr(0, rest.find_first_of("?#")));
}

std::string RedactionRules::script_name(std::string_view name) {
  return name.starts_with("node:") ? std::string(name) : place(name);
}

std::string RedactionRules::without_urls(std::string_view name) {
  // A script's path turns up elsewhere too, as in the keys of `require.cache`.
  const bool is_path = is_absolute_file_path(name) ||
                       (name.find_first_of("/\\") != kNowhere && scripts_.contains(name));
  if (is_path) return script_name(name);
  const std::size_t url = find_url(name);
  return std::string(name.substr(0, url)) + (url == kNowhere ? "" : place(name.substr(url)));
}

// A function or class whose key is a symbol is named "[description]", or "get [description]".
std::string RedactionRules::own_name(std::string_view name) {
  const std::size_t open = name.find('[');
  const bool opens_symbol = open != kNowhere && (open == 0 || name[open - 1] == ' ') &&
                            !name.substr(open).starts_with("[JSGlobal");
  if (opens_symbol && name.ends_with(']')) return without_urls(symbol(name, open + 1));
  const bool may_be_cut = name.size() >= v8::kLongestString;
  return without_urls(opens_symbol && may_be_cut ? hide_from(name, open + 1) : name);
}

std::string RedactionRules::function_name(std::string_view name) {
  return hides_names() && name != "(root)" ? hide_from(name, 0) : own_name(name);
}

std::string RedactionRules::value(NodeType type, std::string_view text) {
  if (is_stand_in_for_value(type, text)) return std::string(text);
  std::string token = hide_from(text, 0);
  // The search for duplicates must know which texts V8 has cut off.
  if (text.size() >= v8::kLongestString && utf16_length(text) == v8::kLongestString) {
    token.resize(v8::kLongestString, '.');
  }
  return token;
}

// An element's class is its tag. Text and comment nodes may quote their content.
std::string RedactionRules::embedders_name(std::string_view name) {
  const std::size_t tag = name.starts_with(v8::kDetachedPrefix) ? v8::kDetachedPrefix.size() : 0;
  const std::size_t space = name.find(' ', tag);
  if (name.substr(tag).starts_with('<')) {
    const std::string_view start = name.substr(0, name.find_first_of(" >", tag));
    const bool is_programs = hides_names() && start.find('-') != kNowhere;  // a custom element
    return hide_from(start, is_programs ? tag + 1 : kNowhere) +
           (space == kNowhere ? "" : hide_from(name.substr(space), 1)) + ">";
  }
  if (name.substr(tag).starts_with('#') && space != kNowhere) return hide_from(name, space + 1);
  const std::size_t quote = name.find('"');
  return quote < find_url(name) ? hide_from(name, quote) : without_urls(name);
}

std::string RedactionRules::class_name(NodeType type, std::string_view name) {
  if (type == NodeType::native && !is_ark_) return embedders_name(name);
  if (!hides_names() || is_built_in_class(name) || is_engine_name(name)) return own_name(name);
  const std::string_view stem = is_ark_ ? ark::without_length(name) : name;
  return hide_from(stem, 0) + std::string(name.substr(stem.size()));
}

std::string RedactionRules::node_name(NodeType type, std::string_view name) {
  switch (type) {
    case NodeType::string:
    case NodeType::concatenated_string:
    case NodeType::sliced_string:
    case NodeType::regexp:
    case NodeType::number:
    case NodeType::bigint:
    case NodeType::symbol:
    case NodeType::undefined:  // Node 4's symbols
      return value(type, name);
    default: break;
  }
  if (type == NodeType::object && string_tags_.contains(name)) return hide_from(name, 0);
  if (name.starts_with(v8::kScriptPrefix)) {
    return std::string(v8::kScriptPrefix) + script_name(name.substr(v8::kScriptPrefix.size()));
  }
  if (type == NodeType::code && scripts_.contains(name)) return script_name(name);
  const bool is_engines = type == NodeType::synthetic || type == NodeType::hidden ||
                          type == NodeType::array || type == NodeType::object_shape;
  return is_engines ? without_urls(name) : class_name(type, name);
}

// The figures depend on the ids in the name, and on both of an entry's edges having the same.
std::string RedactionRules::weak_map_edge(std::string_view name) {
  const std::optional<v8::PairName> pair = v8::parse_pair_name(name);
  if (!pair) return hide_from(name, 0);
  const std::string_view number = name.substr(0, name.size() - pair->tag.size());
  const std::size_t value_id = name.rfind(" @", name.rfind(") pair in WeakMap"));
  const std::string token = tokens_.of(pair->tag);
  return std::string(number) + " / part of key (" + token + " @" + std::to_string(pair->key_id) +
         ") -> value (" + token + std::string(name.substr(value_id));
}

std::string RedactionRules::edge_name(EdgeType type, std::string_view name) {
  const bool is_engines = type == EdgeType::internal || type == EdgeType::weak;
  if (is_engines && name.find(" in WeakMap") != kNowhere) return weak_map_edge(name);
  if (name.starts_with(kSymbolKeyStart) && name.ends_with('>')) {
    return symbol(name, kSymbolKeyStart.size());
  }
  const bool is_number = !name.empty() && std::ranges::all_of(name, is_digit);
  const bool stays = !hides_names() || (is_engines && !is_ark_) || name == v8::kPrototypeEdge ||
                     (type == EdgeType::shortcut && is_number);
  return stays ? without_urls(name) : hide_from(name, 0);
}

}  // namespace heapsnap
