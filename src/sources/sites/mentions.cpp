#include "sources/sites/mentions.hpp"

#include <algorithm>
#include <set>
#include <string>

#include "base/text.hpp"
#include "engines/v8_names.hpp"
#include "sources/js/expressions.hpp"

namespace heapsnap::sites {
namespace {

using js::kNoToken;
using js::TokenKind;
using js::Tokens;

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

}  // namespace

std::vector<TokenIndex> find_property(const ScriptFile& file, std::string_view name) {
  if (const auto symbol = v8::symbol_description(name)) return find_symbol_keys(file, *symbol);
  std::vector<TokenIndex> found;
  if (name.empty() || !file.has_text(name)) return found;
  const Tokens& tokens = file.tokens();
  for (TokenIndex at = 0; at < tokens.size(); ++at) {
    if (tokens[at] != name && string_text(tokens, at) != name) continue;
    const bool is_property =
        tokens.kind(at) == TokenKind::word
            ? name[0] == '#' || !file.scopes().is_variable(at) || destructured_into(file, at) == at
            : key_bracket(tokens, at) != kNoToken;
    if (is_property) found.push_back(at);
  }
  return found;
}

std::vector<TokenIndex> find_variable(const ScriptFile& file, std::string_view name,
                                      TokenIndex declaration) {
  std::vector<TokenIndex> found;
  if (declaration == kNoToken && !file.has_text(name)) return found;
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

std::vector<TokenIndex> find_top_level(const ScriptFile& file, std::string_view name) {
  const js::Scopes& scopes = file.scopes();
  std::vector<TokenIndex> found;
  for (TokenIndex at = 0; at < file.tokens().size(); ++at) {
    if (file.tokens()[at] != name || !scopes.is_variable(at)) continue;
    const TokenIndex declaration = scopes.declaration(at);
    if (declaration == kNoToken || scopes.function_around(declaration).outer == nullptr)
      found.push_back(at);
  }
  return found;
}

TokenIndex destructured_into(const ScriptFile& file, TokenIndex name) {
  const Tokens& tokens = file.tokens();
  const TokenIndex bound = tokens[name + 1] == ":" ? name + 2 : name;
  const bool is_pattern =
      tokens[tokens.parent(name)] == "{" && tokens.is_any(name - 1, {"{", ","}) &&
      tokens.is_any(bound + 1, {",", "}"}) && file.scopes().declaration(bound) == bound;
  return is_pattern ? bound : kNoToken;
}

bool is_literal_with(const ScriptFile& file, TokenIndex key,
                     std::span<const std::string_view> keys) {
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

}  // namespace heapsnap::sites
