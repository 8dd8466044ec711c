#include "sources/js/tokens.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace heapsnap::js {
namespace {

// Each comes before those that it starts with.
constexpr std::string_view kLongSymbols[] = {
    ">>>=", "...", "===", "!==", "**=", "<<=", ">>=", ">>>", "&&=", "||=", "?\?=",
    "=>",   "==",  "!=",  "<=",  ">=",  "&&",  "||",  "??",  "?.",  "++",  "--",
    "+=",   "-=",  "*=",  "/=",  "%=",  "&=",  "|=",  "^=",  "<<",  ">>",  "**"};
constexpr std::string_view kDeclaringKeywords[] = {"async",    "class",  "const",  "constructor",
                                                   "default",  "enum",   "export", "extends",
                                                   "function", "import", "let",    "var"};
constexpr std::string_view kWideSpaces[] = {"\u00A0", "\uFEFF", "\u2028", "\u2029"};

}  // namespace

bool is_word_byte(char c) {
  const int lower = c | 0x20;
  return is_digit(c) || (lower >= 'a' && lower <= 'z') || c == '_' || c == '$' ||
         static_cast<unsigned char>(c) >= 0x80;
}

std::string_view leading_word(std::string_view text) {
  const std::string_view letters = text.substr(text.starts_with('#') ? 1 : 0);
  return {text.begin(), std::ranges::find_if_not(letters, is_word_byte)};
}

bool is_declaring_keyword(std::string_view word) {
  return std::ranges::find(kDeclaringKeywords, word) != std::end(kDeclaringKeywords);
}

class Tokens::Lexer {
 public:
  Lexer(Tokens& list, std::size_t start) : list_(list), text_(list.text_), at_(start) {}

  void run() {
    if (rest().starts_with("#!")) at_ = find_or_end("\n", at_);
    while (at_ < text_.size()) {
      if (!skip_blank()) read_token();
    }
    for (const TokenIndex open : open_) entry(open).partner = list_.size() - 1;
  }

 private:
  std::string_view rest() const { return text_.substr(at_); }
  char byte(std::size_t offset) const { return offset < text_.size() ? text_[offset] : '\0'; }
  Token& entry(TokenIndex at) { return list_.tokens_[static_cast<std::size_t>(at)]; }
  std::size_t find_or_end(std::string_view mark, std::size_t from) const {
    return std::min(text_.find(mark, from), text_.size());
  }

  std::size_t wide_space_at(std::size_t offset) const {
    if (static_cast<unsigned char>(byte(offset)) < 0x80) return 0;
    for (const std::string_view space : kWideSpaces) {
      if (text_.substr(offset).starts_with(space)) return space.size();
    }
    return 0;
  }

  bool skip_blank() {
    const std::size_t start = at_;
    if (static_cast<unsigned char>(text_[at_]) <= ' ') {
      ++at_;
    } else if (rest().starts_with("//")) {
      at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
    } else if (rest().starts_with("/*")) {
      at_ = std::min(find_or_end("*/", at_ + 2) + 2, text_.size());
    } else {
      at_ += wide_space_at(at_);
    }
    starts_line_ |=
        text_.substr(start, at_ - start).find_first_of("\r\n") != std::string_view::npos;
    return at_ != start;
  }

  void add(TokenKind kind, std::size_t end) {
    end = std::min(end, text_.size());
    list_.tokens_.push_back({static_cast<std::uint32_t>(at_), static_cast<std::uint32_t>(end - at_),
                             list_.size(), open_.empty() ? kNoToken : open_.back(), kind,
                             starts_line_});
    if (kind == TokenKind::open) open_.push_back(list_.size() - 1);
    at_ = end;
    starts_line_ = false;
  }

  void read_token() {
    const char c = text_[at_];
    if (is_word_byte(c) || c == '#' || (c == '.' && is_digit(byte(at_ + 1)))) {
      read_word_or_number(c == '.' || is_digit(c));
    } else if (c == '"' || c == '\'') {
      read_string(c);
    } else if (c == '`') {
      read_template(at_ + 1);
    } else if (c == '(' || c == '[' || c == '{') {
      add(TokenKind::open, at_ + 1);
    } else if ((c == ')' || c == ']' || c == '}') && !open_.empty()) {
      close_bracket();
    } else if (c != '/' || !read_regexp()) {
      const auto* symbol = std::ranges::find_if(kLongSymbols, [&](std::string_view text) {
        return text[0] == c && rest().starts_with(text);
      });
      const bool is_long =
          symbol != std::end(kLongSymbols) && !(*symbol == "?." && is_digit(byte(at_ + 2)));
      add(TokenKind::symbol, at_ + (is_long ? symbol->size() : 1));
    }
  }

  void read_word_or_number(bool is_number) {
    std::size_t end = at_ + 1;
    while ((is_word_byte(byte(end)) && wide_space_at(end) == 0) || (is_number && byte(end) == '.'))
      ++end;
    add(is_number ? TokenKind::literal : TokenKind::word, end);
  }

  // A string that is never closed ends with its line.
  void read_string(char quote) {
    std::size_t end = at_ + 1;
    for (; end < text_.size() && text_[end] != quote && text_[end] != '\n'; ++end) {
      if (text_[end] == '\\') end += text_.substr(end + 1).starts_with("\r\n") ? 2 : 1;
    }
    add(TokenKind::string, end + 1);
  }

  void read_template(std::size_t end) {
    for (; end < text_.size() && text_[end] != '`'; ++end) {
      if (text_[end] == '\\') {
        ++end;
      } else if (text_[end] == '$' && byte(end + 1) == '{') {
        add(TokenKind::literal, end);
        add(TokenKind::open, end + 2);
        return;
      }
    }
    add(byte(at_) == '`' && end > at_ ? TokenKind::string : TokenKind::literal, end + 1);
  }

  void close_bracket() {
    const TokenIndex open = open_.back();
    open_.pop_back();
    add(TokenKind::close, at_ + 1);
    entry(open).partner = list_.size() - 1;
    list_.tokens_.back().partner = open;
    if (list_[open] == "${") read_template(at_);
  }

  // Only a parser knows for sure whether a slash divides. After a brace this takes it not to, which
  // is wrong only where an object or a function is divided.
  bool read_regexp() {
    const TokenIndex last = list_.size() - 1;
    const bool ends_head = list_[last] == ")" && !list_.is_member(list_.partner(last) - 1) &&
                           list_.is_any(list_.partner(last) - 1, {"if", "while", "for", "with"});
    if (at_ < no_regexp_before_ || (list_.ends_operand(last) && !ends_head && list_[last] != "}"))
      return false;
    bool is_in_class = false;
    std::size_t end = at_ + 1;
    for (; end < text_.size() && text_[end] != '\n'; ++end) {
      if (text_[end] == '\\') {
        ++end;
      } else if (text_[end] == '[' || text_[end] == ']') {
        is_in_class = text_[end] == '[';
      } else if (text_[end] == '/' && !is_in_class) {
        do ++end;
        while (is_word_byte(byte(end)));
        add(TokenKind::literal, end);
        return true;
      }
    }
    no_regexp_before_ = end;
    return false;
  }

  Tokens& list_;
  std::string_view text_;
  std::size_t at_;
  std::size_t no_regexp_before_ = 0;  // so that no line is searched twice in vain
  bool starts_line_ = true;
  std::vector<TokenIndex> open_;
};

Tokens::Tokens(std::string_view text, std::size_t start) : text_(text) {
  Lexer(*this, start).run();
}

bool Tokens::is_any(TokenIndex at, std::initializer_list<std::string_view> texts) const {
  return std::ranges::find(texts, (*this)[at]) != texts.end();
}

bool Tokens::ends_operand(TokenIndex at) const {
  if (kind(at) == TokenKind::word) {
    return is_member(at) ||
           !is_any(at, {"return", "typeof", "instanceof", "in", "of", "new", "delete", "void",
                        "throw", "case", "do", "else", "yield", "await", "extends"});
  }
  return kind(at) == TokenKind::string || kind(at) == TokenKind::literal ||
         kind(at) == TokenKind::close || is_any(at, {"++", "--"});
}

TokenIndex Tokens::expression_end(TokenIndex first) const {
  for (TokenIndex last = std::max(first, partner(first));; last = partner(last + 1)) {
    const TokenIndex next = last + 1;
    const bool starts_statement = token(next).starts_line && kind(next) == TokenKind::word &&
                                  ends_operand(last) && !is_any(next, {"in", "instanceof"});
    if (kind(next) == TokenKind::none || kind(next) == TokenKind::close ||
        is_any(next, {",", ";"}) || starts_statement) {
      return last;
    }
  }
}

TokenIndex Tokens::starting_at(std::size_t offset) const {
  const auto found = std::ranges::lower_bound(tokens_, offset, {}, &Token::offset);
  const bool is_start = found != tokens_.end() && found->offset == offset;
  return is_start ? static_cast<TokenIndex>(found - tokens_.begin()) : kNoToken;
}

}  // namespace heapsnap::js
