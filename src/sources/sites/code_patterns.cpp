#include "sources/sites/code_patterns.hpp"

#include <algorithm>
#include <set>
#include <span>
#include <string>

#include "base/text.hpp"

namespace heapsnap::sites {
namespace {

using js::kNoToken;
using js::TokenKind;
using js::Tokens;
using Words = std::span<const std::string_view>;

// Each of these stands for the longer names that it starts too, as "add" does for "addAll".
constexpr std::string_view kAdders[] = {"push", "unshift",  "set",     "add",   "append",  "insert",
                                        "put",  "register", "enqueue", "store", "prepend", "track"};
constexpr std::string_view kSubscribers[] = {"on",     "once", "subscribe", "observe",  "listen",
                                             "watch",  "then", "catch",     "finally",  "use",
                                             "attach", "bind", "tap",       "schedule", "request"};
constexpr std::string_view kReaders[] = {"get",      "has",   "is",     "find",    "for",  "index",
                                         "includes", "keys",  "values", "entries", "map",  "filter",
                                         "some",     "every", "reduce", "slice",   "join", "to",
                                         "at",       "peek",  "concat", "sort",    "log",  "emit"};
constexpr std::string_view kRemovers[] = {"delete",     "remove",      "clear",      "off",
                                          "pop",        "shift",       "splice",     "cancel",
                                          "destroy",    "close",       "reset",      "dispose",
                                          "disconnect", "unsubscribe", "unregister", "unobserve"};
constexpr std::string_view kSymbolStart = "<symbol ";
// How many times a value is followed from one name to the next.
constexpr int kMostRenames = 2;
// Names that are followed at once. Minified code has more, and those lead nowhere.
constexpr std::size_t kMostAliases = 32;
// Each may read a whole script.
constexpr std::size_t kMostSearches = 64;

bool starts_with_word(std::string_view name, Words words) {
  name.remove_prefix(std::min(name.find_first_not_of("_#$"), name.size()));
  return std::ranges::any_of(words, [&](std::string_view word) {
    return name.starts_with(word) && (name.size() == word.size() || name[word.size()] < 'a');
  });
}

bool is_assignment(const Tokens& tokens, TokenIndex at) {
  return tokens.is_any(at, {"=", "||=", "?\?="});
}

bool is_call(const Tokens& tokens, TokenIndex open) {
  return tokens[open] == "(" && (tokens.ends_operand(open - 1) || tokens[open - 1] == "?.") &&
         !tokens.is_any(tokens.partner(open) + 1, {"{", "=>"}) &&
         (tokens.is_member(open - 1) || !tokens.is_any(open - 1, {"if", "while", "for", "switch"}));
}

// The last token of `name[k].get(j)`, which is a part of what `name` holds.
TokenIndex element_end(const Tokens& tokens, TokenIndex at) {
  for (;;) {
    const TokenIndex next = tokens[at + 1] == "?." && tokens[at + 2] == "[" ? at + 2 : at + 1;
    if (tokens[next] == "[") {
      at = std::max(next, tokens.partner(next));
    } else if (tokens.is_member(at + 2) && tokens[at + 2] == "get" && tokens[at + 3] == "(") {
      at = tokens.partner(at + 3);
    } else {
      return at;
    }
  }
}

Use use_of_method(std::string_view method) {
  if (starts_with_word(method, kRemovers) || starts_with_word(method, kReaders)) return Use::none;
  return starts_with_word(method, kAdders) || starts_with_word(method, kSubscribers) ? Use::adds
                                                                                     : Use::changes;
}

Use use_of_assignment(const Tokens& tokens, TokenIndex name, TokenIndex value) {
  const TokenIndex last = tokens.expression_end(value);
  // A key is given what a property had, as in `{...state, name: [...state.name, x]}`.
  const bool is_property = tokens.is_member(name) || tokens[name + 1] == ":";
  for (TokenIndex at = value; at <= last && !tokens.is_any(at, {"=>", "function"}); ++at) {
    if (tokens[at] != tokens[name] || is_property != tokens.is_member(at) ||
        tokens.is_any(at + 1, {"||", "??", "=", ":"}))
      continue;
    return tokens.is_any(at + 2, {"filter", "slice", "map"}) ? Use::none : Use::extends;
  }
  if (tokens.is_any(value, {"null", "undefined", "void"})) return Use::none;
  const bool is_empty = tokens.kind(value) == TokenKind::open && tokens.partner(value) == value + 1;
  const bool is_constant = last == value && tokens.kind(value) != TokenKind::word;
  return is_empty || is_constant || tokens[value] == "new" ? Use::creates : Use::assigns;
}

// The opening bracket of `a[key]` or `a[symbols.key]`, or kNoToken.
TokenIndex key_bracket(const Tokens& tokens, TokenIndex key) {
  const TokenIndex open = tokens.parent(key);
  const bool is_key = tokens[key + 1] == "]" && chain_start(tokens, key) == open + 1 &&
                      tokens.ends_operand(open - 1);
  return is_key ? open : kNoToken;
}

// How a token stands for a collection.
enum class As : std::uint8_t { name, key, getter };

Usage usage_at(const Tokens& tokens, TokenIndex name, As as) {
  const bool is_key = as == As::key;
  TokenIndex own_end = is_key ? name + 1 : name;
  if (as == As::getter && tokens[own_end + 1] == "(") own_end = tokens.partner(own_end + 1);
  const TokenIndex start = chain_start(tokens, is_key ? key_bracket(tokens, name) : name);
  TokenIndex end = element_end(tokens, own_end);
  // As in `(name[k] ??= []).push(x)`.
  if (tokens[start - 1] == "(" && !is_call(tokens, start - 1) &&
      tokens.is_any(end + 1, {"=", "||=", "?\?=", "||", "??"}) &&
      tokens.is_member(tokens.partner(start - 1) + 2)) {
    end = tokens.partner(start - 1);
  }
  if (tokens.is_member(end + 2) && tokens[end + 3] == "(")
    return {name, use_of_method(tokens[end + 2]), tokens[end + 2]};
  if (tokens[end + 1] == "+=") return {name, Use::extends};
  if (is_assignment(tokens, end + 1)) {
    const Use use = use_of_assignment(tokens, name, end + 2);
    return {name, end != own_end && use != Use::none ? Use::stores : use};
  }
  if (tokens[end + 1] == ":" && tokens.is_any(name - 1, {"{", ","}))
    return {name, use_of_assignment(tokens, name, end + 2)};
  if (end == own_end && is_call(tokens, end + 1)) return {name, Use::changes};
  TokenIndex open = tokens.parent(start);
  if (tokens[open] == "[" && !tokens.ends_operand(open - 1)) open = tokens.parent(open);
  if (!tokens.is_any(end + 1, {",", ")", "]"}) || !is_call(tokens, open)) return {name, Use::none};
  const std::string_view callee = tokens[open - 1];
  // A promise that never settles keeps each race that it has been in.
  if (tokens[open - 3] == "Promise" && tokens.is_any(open - 1, {"race", "any"}))
    return {name, Use::adds, callee};
  // As in `Object.assign(name, x)`, or a helper's `setValue(name, k, x)`.
  const bool is_filled = start == open + 1 && tokens[end + 1] == "," &&
                         (callee == "assign" || callee.ends_with("Push") ||
                          (!tokens.is_member(open - 1) && starts_with_word(callee, kAdders)));
  return {name,
          is_filled                            ? Use::stores
          : use_of_method(callee) == Use::none ? Use::none
                                               : Use::passes,
          callee};
}

// The name that gets the value of a chain, as in `const list = this.name.get(k) ?? []`.
TokenIndex alias_of(const ScriptFile& file, TokenIndex name) {
  const Tokens& tokens = file.tokens();
  // As in `const {name} = this` and `const {name: list} = this`.
  const TokenIndex bound = tokens[name + 1] == ":" ? name + 2 : name;
  if (tokens[tokens.parent(name)] == "{" && tokens.is_any(name - 1, {"{", ","}) &&
      tokens.kind(bound) == TokenKind::word && file.scopes().declaration(bound) == bound)
    return tokens.is_any(bound + 1, {",", "}"}) ? bound : kNoToken;
  const TokenIndex after = element_end(tokens, name) + 1;
  if (tokens.is_any(after, {".", "?.", "("})) return kNoToken;
  const TokenIndex alias = file.scopes().assigned_name(chain_start(tokens, name));
  return file.scopes().is_variable(alias) && tokens[alias][0] != '#' ? alias : kNoToken;
}

// The parameter that gets a chain as its argument, where the function is this script's.
TokenIndex parameter_for(const ScriptFile& file, TokenIndex name) {
  const Tokens& tokens = file.tokens();
  const TokenIndex start = chain_start(tokens, name);
  const TokenIndex open = tokens.parent(start);
  if (!is_call(tokens, open) || !tokens.is_any(name + 1, {",", ")"})) return kNoToken;
  for (const TokenIndex callee : find_same(file, open - 1)) {
    TokenIndex head = tokens[callee + 1] == "=" ? callee + 2 : callee + 1;
    while (tokens.is_any(head, {"async", "function"})) ++head;
    if (tokens[head] != "(" || file.scopes().placed_at(head) == nullptr) continue;
    TokenIndex parameter = head + 1;
    for (TokenIndex at = open + 1; at < start; at = tokens.expression_end(at) + 2)
      parameter = tokens.expression_end(parameter) + 2;
    const bool is_named =
        parameter < tokens.partner(head) && tokens.kind(parameter) == TokenKind::word;
    return is_named ? parameter : kNoToken;
  }
  return kNoToken;
}

// The name of the function that returns a chain.
TokenIndex getter_of(const ScriptFile& file, TokenIndex name) {
  const Tokens& tokens = file.tokens();
  TokenIndex before = chain_start(tokens, name) - 1;
  if (tokens[before] == "(") --before;
  if (!tokens.is_any(before, {"return", "=>"}) ||
      tokens.is_any(element_end(tokens, name) + 1, {".", "?.", "("}))
    return kNoToken;
  return file.scopes().name_of(file.scopes().function_around(name));
}

// So that kHeadersList is taken for Symbol("headers list").
std::string symbol_letters(std::string_view name) {
  if (name.size() > 1 && name[0] == 'k' && name[1] < 'a') name.remove_prefix(1);
  std::string letters = fold_case(name);
  std::erase_if(letters, [](char c) { return !js::is_word_byte(c) || c == '_'; });
  return letters;
}

// A symbol is known by its description, and the code names it by a variable.
std::vector<TokenIndex> find_symbol_keys(const ScriptFile& file, std::string_view description) {
  const Tokens& tokens = file.tokens();
  const std::string letters = symbol_letters(description);
  std::set<std::string_view> variables;
  std::vector<TokenIndex> keys;
  for (TokenIndex at = 0; at < tokens.size(); ++at) {
    if (tokens.kind(at) == TokenKind::word && key_bracket(tokens, at) != kNoToken)
      keys.push_back(at);
    if (tokens[at - 1] != "(" || string_text(tokens, at) != description) continue;
    const TokenIndex callee = tokens[at - 2] == "for" ? at - 4 : at - 2;
    if (tokens[callee] == "Symbol") variables.insert(tokens[file.scopes().assigned_name(callee)]);
  }
  std::erase_if(keys, [&](TokenIndex at) {
    return !variables.contains(tokens[at]) && symbol_letters(tokens[at]) != letters;
  });
  return keys;
}

bool is_passed_on(const Tokens& tokens, TokenIndex name) {
  const bool is_bound = tokens[name + 1] == "." && tokens[name + 2] == "bind";
  return is_bound || tokens.is_any(name + 1, {",", ")", "}", ";"});
}

}  // namespace

TokenIndex chain_start(const Tokens& tokens, TokenIndex at) {
  for (;;) {
    if (tokens.partner(at) < at) {
      at = tokens.partner(at);
    } else if (tokens.is_member(at)) {
      at -= 2;
    } else if (tokens.is_any(at, {"[", "("}) && tokens.ends_operand(at - 1)) {
      --at;
    } else {
      return at;
    }
  }
}

bool is_literal_with(const ScriptFile& file, TokenIndex key, Words keys) {
  constexpr TokenIndex kLongest = 1'000;
  const Tokens& tokens = file.tokens();
  const TokenIndex open = tokens.parent(key);
  const TokenIndex close = tokens.partner(open);
  // A pattern looks the same, but declares its names or is assigned to.
  if (tokens[open] != "{" || close - open > kLongest ||
      tokens.is_any(close + 1, {"=", "of", "from"}))
    return false;
  std::set<std::string_view> missing(keys.begin(), keys.end());
  for (TokenIndex at = open + 1; at < close; at = std::max(at, tokens.partner(at)) + 1) {
    if (tokens.is_any(at - 1, {"{", ","}) && tokens.is_any(at + 1, {":", ",", "}", "("}) &&
        file.scopes().declaration(at) != at)
      missing.erase(tokens[at]);
  }
  return missing.empty();
}

bool is_symbol_name(std::string_view name) {
  return name.starts_with(kSymbolStart) && name.ends_with('>');
}

std::string_view string_text(const Tokens& tokens, TokenIndex at) {
  const std::string_view text = tokens[at];
  return tokens.kind(at) == TokenKind::string && text.size() > 1 ? text.substr(1, text.size() - 2)
                                                                 : "";
}

std::vector<TokenIndex> find_property(const ScriptFile& file, std::string_view name) {
  if (is_symbol_name(name))
    return find_symbol_keys(file, name.substr(0, name.size() - 1).substr(kSymbolStart.size()));
  std::vector<TokenIndex> found;
  if (name.empty() || file.text().all().find(name) == std::string_view::npos) return found;
  const Tokens& tokens = file.tokens();
  for (TokenIndex at = 0; at < tokens.size(); ++at) {
    if (tokens[at] != name && string_text(tokens, at) != name) continue;
    const bool is_key = key_bracket(tokens, at) != kNoToken;
    const bool is_word = tokens.kind(at) == TokenKind::word;
    if (is_word ? name[0] == '#' || !file.scopes().is_variable(at) || alias_of(file, at) == at
                : is_key)
      found.push_back(at);
  }
  return found;
}

std::vector<TokenIndex> find_variable(const ScriptFile& file, std::string_view name,
                                      TokenIndex declaration) {
  std::vector<TokenIndex> found;
  if (declaration == kNoToken && file.text().all().find(name) == std::string_view::npos)
    return found;
  const js::Scopes& scopes = file.scopes();
  const js::Scope* scope = declaration == kNoToken ? nullptr : &scopes.function_around(declaration);
  const TokenIndex last = scope == nullptr ? file.tokens().size() : scope->last;
  for (TokenIndex at = scope == nullptr ? 0 : scope->first; at <= last; ++at) {
    if (file.tokens()[at] == name && scopes.is_variable(at) &&
        scopes.declaration(at) == declaration)
      found.push_back(at);
  }
  return found;
}

std::vector<TokenIndex> find_same(const ScriptFile& file, TokenIndex name) {
  const std::string_view text = file.tokens()[name];
  return file.scopes().is_variable(name)
             ? find_variable(file, text, file.scopes().declaration(name))
             : find_property(file, text);
}

std::vector<Usage> find_usages(const ScriptFile& file, const std::vector<TokenIndex>& names,
                               bool is_symbol) {
  const Tokens& tokens = file.tokens();
  std::vector<Usage> usages;
  std::set<TokenIndex> followed{kNoToken};
  std::size_t searches = 0;
  const auto follow = [&](TokenIndex other_name, As as) {
    if (!followed.insert(other_name).second || ++searches > kMostSearches) return;
    for (const TokenIndex at : find_same(file, other_name)) {
      const Usage usage = usage_at(tokens, at, as);
      if (usage.use >= Use::stores) usages.push_back(usage);
    }
  };
  for (const TokenIndex name : names) {
    const bool is_key = is_symbol || tokens.kind(name) == TokenKind::string;
    Usage usage = usage_at(tokens, name, is_key ? As::key : As::name);
    if (usage.use == Use::assigns && file.scopes().declaration(name) == name)
      usage.use = Use::creates;
    usages.push_back(usage);
    const TokenIndex last = is_key ? name + 1 : name;
    follow(alias_of(file, last), As::name);
    follow(getter_of(file, last), As::getter);
    if (usage.use != Use::none && ++searches <= kMostSearches)
      follow(parameter_for(file, last), As::name);
  }
  std::erase_if(usages, [](const Usage& usage) { return usage.use == Use::none; });
  return usages;
}

std::optional<Registration> registration_by(const Tokens& tokens, TokenIndex callee) {
  const Use use = use_of_method(tokens[callee]);
  if (use == Use::none || !is_call(tokens, callee + 1)) return std::nullopt;
  const bool has_event = tokens[callee + 3] == ",";
  return Registration{callee, use == Use::adds || tokens[callee].ends_with("Observer"),
                      has_event ? string_text(tokens, callee + 2) : ""};
}

namespace {

// A function that is returned goes where its maker is called, as in `on("x", listener_for(y))`.
std::vector<TokenIndex> calls_that_return(const ScriptFile& file, TokenIndex first) {
  if (!file.tokens().is_any(first - 1, {"return", "=>"})) return {};
  const TokenIndex maker = file.scopes().name_of(file.scopes().function_around(first - 1));
  if (maker == kNoToken) return {};
  std::vector<TokenIndex> calls;
  for (const TokenIndex at : find_same(file, maker)) {
    if (is_call(file.tokens(), at + 1)) calls.push_back(at);
  }
  return calls;
}

}  // namespace

std::vector<Registration> find_registrations(const ScriptFile& file, const js::Scope& function) {
  const Tokens& tokens = file.tokens();
  struct Value {
    TokenIndex first;
    int renames;
  };
  std::vector<Value> values;
  const auto add_value = [&](TokenIndex last, int renames) {
    if (values.size() < kMostAliases) values.push_back({chain_start(tokens, last), renames});
  };
  const auto follow_name = [&](TokenIndex name, int renames) {
    if (name == kNoToken || renames > kMostRenames) return;
    for (const TokenIndex at : find_same(file, name)) {
      if (at != name && is_passed_on(tokens, at)) add_value(at, renames);
    }
  };
  values.push_back({function.first, 0});
  if (file.scopes().assigned_name(function.first) == kNoToken) follow_name(function.name, 1);

  std::vector<Registration> found;
  for (std::size_t next = 0; next < values.size(); ++next) {
    const auto [first, renames] = values[next];
    if (renames < kMostRenames) {
      for (const TokenIndex call : calls_that_return(file, first)) add_value(call, renames + 1);
    }
    TokenIndex open = tokens.parent(first);
    // An object of callbacks, as in `subscribe({next() {}})`.
    const bool is_in_object = tokens[open] == "{" && tokens.is_any(open - 1, {"(", ","});
    if (is_in_object) open = tokens.parent(open);
    if (!is_in_object) follow_name(file.scopes().assigned_name(first), renames + 1);
    const auto call = tokens[open] == "(" ? registration_by(tokens, open - 1) : std::nullopt;
    if (!call) continue;
    found.push_back(*call);
    // Any other call may wrap it, as `debounce` does.
    if (!call->is_known && renames < kMostRenames)
      values.push_back({chain_start(tokens, call->callee), renames + 1});
  }
  return found;
}

}  // namespace heapsnap::sites
