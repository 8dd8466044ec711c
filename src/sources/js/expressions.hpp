// The parts of an expression around one token.
#pragma once

#include <string_view>

#include "sources/js/tokens.hpp"

namespace heapsnap::js {

/// Whether a token opens the arguments of a call.
bool is_call(const Tokens& tokens, TokenIndex open);
/// The first token of `a.b[c].name`, from its last.
TokenIndex chain_start(const Tokens& tokens, TokenIndex at);
/// The last token of `name[k].get(j)`, which is a part of what `name` holds.
TokenIndex element_end(const Tokens& tokens, TokenIndex at);
/// The opening bracket of `a[key]` or `a[symbols.key]`, or kNoToken.
TokenIndex key_bracket(const Tokens& tokens, TokenIndex key);
/// The text of a string's token, without its quotes. Empty for another token.
std::string_view string_text(const Tokens& tokens, TokenIndex at);

}  // namespace heapsnap::js
