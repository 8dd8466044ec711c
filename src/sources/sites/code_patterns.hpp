// What a piece of code does with a name: add to it, hand it to a call, and so on.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "sources/script_file.hpp"

namespace heapsnap::sites {

using js::TokenIndex;

/// From the least likely to make something grow to the most.
enum class Use : std::uint8_t {
  none,
  creates,  ///< `x = []`
  passes,   ///< `f(x)`
  assigns,  ///< `x = y`
  changes,  ///< `x.f()`, or `x()`, for any method that is not known only to read or remove
  extends,  ///< `x += y`, or `x = [...x, y]`
  stores,   ///< `x[k] = y`
  adds,     ///< `x.push(y)`, `x.get(k).add(y)` and the like
};

struct Usage {
  TokenIndex token;
  Use use;
  std::string_view method{};
};

/// The tokens of a property's name, as in `a.name`, `a["name"]` and `a[name]` for a symbol.
std::vector<TokenIndex> find_property(const ScriptFile& file, std::string_view name);
/// The tokens of the variable that is declared at a token, or of a global or import if none.
std::vector<TokenIndex> find_variable(const ScriptFile& file, std::string_view name,
                                      TokenIndex declaration);
/// Those of whichever `name` is the token of: a variable or a property.
std::vector<TokenIndex> find_same(const ScriptFile& file, TokenIndex name);

/// What is done at each of these tokens, and through the variables, parameters and getters that get
/// their value.
std::vector<Usage> find_usages(const ScriptFile& file, const std::vector<TokenIndex>& names,
                               bool is_symbol = false);

/// A call that is given a function.
struct Registration {
  TokenIndex callee;
  bool is_known;           ///< as one that keeps the function, like `on` or `setInterval`
  std::string_view event;  ///< its first argument, if that is a string
};

std::optional<Registration> registration_by(const js::Tokens& tokens, TokenIndex callee);
/// The calls that a function is given to, be it by name, bound or wrapped.
std::vector<Registration> find_registrations(const ScriptFile& file, const js::Scope& function);

/// Whether a token is a key of an object literal that has all of `keys`.
bool is_literal_with(const ScriptFile& file, TokenIndex key,
                     std::span<const std::string_view> keys);
/// Whether an edge's name is a symbol's.
bool is_symbol_name(std::string_view name);
/// The first token of `a.b[c].name`, from its last.
TokenIndex chain_start(const js::Tokens& tokens, TokenIndex at);
/// The text of a string's token, without its quotes. Empty for another token.
std::string_view string_text(const js::Tokens& tokens, TokenIndex at);

}  // namespace heapsnap::sites
