// The tokens of a script that stand for one variable or property.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "sources/script_file.hpp"

namespace heapsnap::sites {

using js::TokenIndex;

/// The tokens of a property's name, as in `a.name`, `a["name"]` and `a[name]` for a symbol.
std::vector<TokenIndex> find_property(const ScriptFile& file, std::string_view name);
/// The tokens of the variable that is declared at a token, or of a global or import if none.
std::vector<TokenIndex> find_variable(const ScriptFile& file, std::string_view name,
                                      TokenIndex declaration);
/// Those of whichever `name` is the token of: a variable or a property.
std::vector<TokenIndex> find_same(const ScriptFile& file, TokenIndex name);
/// Those of a global, an import or a top-level variable of this name.
std::vector<TokenIndex> find_top_level(const ScriptFile& file, std::string_view name);

/// The variable that gets a property in `const {name} = x` or `const {name: y} = x`, or kNoToken.
TokenIndex destructured_into(const ScriptFile& file, TokenIndex name);

/// Whether a token is a key of an object literal that has all of `keys`.
bool is_literal_with(const ScriptFile& file, TokenIndex key,
                     std::span<const std::string_view> keys);

}  // namespace heapsnap::sites
