#include "sources/js/expressions.hpp"

#include <algorithm>

namespace heapsnap::js {

bool is_call(const Tokens& tokens, TokenIndex open) {
  return tokens[open] == "(" && (tokens.ends_operand(open - 1) || tokens[open - 1] == "?.") &&
         !tokens.is_any(tokens.partner(open) + 1, {"{", "=>"}) &&
         (tokens.is_member(open - 1) || !tokens.is_any(open - 1, {"if", "while", "for", "switch"}));
}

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

TokenIndex key_bracket(const Tokens& tokens, TokenIndex key) {
  const TokenIndex open = tokens.parent(key);
  const bool is_key = tokens[key + 1] == "]" && chain_start(tokens, key) == open + 1 &&
                      tokens.ends_operand(open - 1);
  return is_key ? open : kNoToken;
}

std::string_view string_text(const Tokens& tokens, TokenIndex at) {
  const std::string_view text = tokens[at];
  return tokens.kind(at) == TokenKind::string && text.size() > 1 ? text.substr(1, text.size() - 2)
                                                                 : "";
}

}  // namespace heapsnap::js
