// A JavaScript lexer. It is our own because no parser reaches every route by which heapsnap is
// installed: tree-sitter's JavaScript grammar is not in Debian, and its wheel on PyPI is compiled,
// which serves neither the native program nor WebAssembly. It accepts any text, and does not
// recurse.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <vector>

namespace heapsnap::js {

/// A token's position in its list. Any value may be asked about: those outside are of kind `none`.
using TokenIndex = std::int32_t;
inline constexpr TokenIndex kNoToken = -1'000;

enum class TokenKind : std::uint8_t {
  none,
  word,     ///< a name, a #private name or a keyword
  string,   ///< with its quotes
  literal,  ///< a number, a regular expression, or a template's text
  open,     ///< a bracket, or a template's "${"
  close,
  symbol,  ///< an operator or other punctuation
};

bool is_word_byte(char c);
/// The name, #private name or keyword that a text starts with, or empty.
std::string_view leading_word(std::string_view text);
/// Whether a word starts a declaration, or a part of one, and so is no name.
bool is_declaring_keyword(std::string_view word);

/// A script without its comments and spaces. It views text that must outlive it.
class Tokens {
 public:
  /// Reads `text`, which is under 2 GB, from the offset `start` on.
  explicit Tokens(std::string_view text, std::size_t start = 0);

  TokenIndex size() const { return static_cast<TokenIndex>(tokens_.size()); }
  std::string_view operator[](TokenIndex at) const {
    return text_.substr(token(at).offset, token(at).length);
  }
  TokenKind kind(TokenIndex at) const { return token(at).kind; }
  std::size_t offset(TokenIndex at) const { return token(at).offset; }
  /// The other bracket of a pair. For any other token, the token itself.
  TokenIndex partner(TokenIndex at) const {
    return kind(at) == TokenKind::none ? at : token(at).partner;
  }
  /// The opening bracket that a token lies in, or kNoToken.
  TokenIndex parent(TokenIndex at) const { return token(at).parent; }

  bool is_any(TokenIndex at, std::initializer_list<std::string_view> texts) const;
  /// Whether a word follows "." or "?.".
  bool is_member(TokenIndex at) const { return is_any(at - 1, {".", "?."}); }
  /// Whether an operator, rather than an operand, would come next.
  bool ends_operand(TokenIndex at) const;
  /// The last token before the comma, semicolon or bracket that ends an expression, be it implied.
  TokenIndex expression_end(TokenIndex first) const;
  /// The token that starts at this offset, or kNoToken.
  TokenIndex starting_at(std::size_t offset) const;

 private:
  struct Token {
    std::uint32_t offset = 0;
    std::uint32_t length = 0;
    TokenIndex partner = kNoToken;
    TokenIndex parent = kNoToken;
    TokenKind kind = TokenKind::none;
    bool starts_line = false;
  };
  class Lexer;

  const Token& token(TokenIndex at) const {
    static const Token none;
    return at >= 0 && at < size() ? tokens_[static_cast<std::size_t>(at)] : none;
  }

  std::string_view text_;
  std::vector<Token> tokens_;
};

}  // namespace heapsnap::js
