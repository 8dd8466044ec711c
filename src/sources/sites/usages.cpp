#include "sources/sites/usages.hpp"

#include <algorithm>
#include <set>
#include <span>

#include "sources/js/expressions.hpp"

namespace heapsnap::sites {
namespace {

using js::kNoToken;
using js::TokenKind;
using js::Tokens;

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
// Each may read a whole script.
constexpr std::size_t kMostSearches = 64;

bool starts_with_word(std::string_view name, std::span<const std::string_view> words) {
  name.remove_prefix(std::min(name.find_first_not_of("_#$"), name.size()));
  return std::ranges::any_of(words, [&](std::string_view word) {
    return name.starts_with(word) && (name.size() == word.size() || name[word.size()] < 'a');
  });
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

Use use_of_argument(const Tokens& tokens, TokenIndex open, bool is_first_of_several) {
  const std::string_view callee = tokens[open - 1];
  // A promise that never settles keeps each race that it has been in.
  if (tokens[open - 3] == "Promise" && tokens.is_any(open - 1, {"race", "any"})) return Use::adds;
  // As in `Object.assign(name, x)`, or a helper's `setValue(name, k, x)`.
  const bool fills_first = callee == "assign" || callee.ends_with("Push") ||
                           (!tokens.is_member(open - 1) && starts_with_word(callee, kAdders));
  if (is_first_of_several && fills_first) return Use::stores;
  return use_of_method(callee) == Use::none ? Use::none : Use::passes;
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
  if (tokens.is_any(end + 1, {"=", "||=", "?\?="})) {
    const Use use = use_of_assignment(tokens, name, end + 2);
    return {name, end != own_end && use != Use::none ? Use::stores : use};
  }
  if (tokens[end + 1] == ":" && tokens.is_any(name - 1, {"{", ","}))
    return {name, use_of_assignment(tokens, name, end + 2)};
  if (end == own_end && is_call(tokens, end + 1)) return {name, Use::changes};
  TokenIndex open = tokens.parent(start);
  if (tokens[open] == "[" && !tokens.ends_operand(open - 1)) open = tokens.parent(open);
  if (!tokens.is_any(end + 1, {",", ")", "]"}) || !is_call(tokens, open)) return {name, Use::none};
  const bool is_first_of_several = start == open + 1 && tokens[end + 1] == ",";
  return {name, use_of_argument(tokens, open, is_first_of_several), tokens[open - 1]};
}

// The name that gets the value of a chain, as in `const list = this.name.get(k) ?? []`.
TokenIndex alias_of(const ScriptFile& file, TokenIndex name) {
  const Tokens& tokens = file.tokens();
  if (const TokenIndex bound = destructured_into(file, name); bound != kNoToken) return bound;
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

}  // namespace

Use use_of_method(std::string_view method) {
  if (starts_with_word(method, kRemovers) || starts_with_word(method, kReaders)) return Use::none;
  return starts_with_word(method, kAdders) || starts_with_word(method, kSubscribers) ? Use::adds
                                                                                     : Use::changes;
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

}  // namespace heapsnap::sites
