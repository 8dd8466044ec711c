#include "sources/js/types.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <utility>

#include "sources/js/tokens.hpp"

namespace heapsnap::js {
namespace {

class TypeEraser {
 public:
  explicit TypeEraser(std::string_view text) : tokens_(text), result_(text) {}

  std::string run() && {
    for (TokenIndex at = 0; at < tokens_.size(); ++at) {
      const TokenIndex last = type_from(at);
      if (last == kNoToken) continue;
      const std::size_t start = tokens_.offset(at);
      const std::size_t length = tokens_.offset(last) + tokens_[last].size() - start;
      result_.replace(start, length, length, ' ');
      at = last;
    }
    return std::move(result_);
  }

 private:
  // So that a long run of comparisons is not searched again and again for its ">".
  static constexpr int kLongestArguments = 100;

  // The last token of the type that starts here, or kNoToken.
  TokenIndex type_from(TokenIndex at) {
    const std::string_view text = tokens_[at];
    const TokenIndex level = tokens_.parent(at);
    if (text == "class" && !tokens_.is_member(at)) {
      class_level_ = level;
    } else if (text == "{" && class_level_ == level) {
      class_bodies_.insert(at);
      class_level_ = kNoLevel;
    } else if (text == "?" && tokens_.is_any(at + 1, {":", ",", ")"})) {
      return tokens_[at + 1] == ":" ? type_end(at + 2) : at;
    } else if (text == "?" || (text == "case" && !tokens_.is_member(at))) {
      ++awaited_colons_[level];
    } else if (text == ":" && awaited_colons_[level] > 0) {
      --awaited_colons_[level];
    } else if (text == ":" && is_declared(at)) {
      return type_end(at + 1);
    } else if (text == "!" && tokens_.ends_operand(at - 1) &&
               tokens_.is_any(at + 1, {".", ")", ",", ";", ":"})) {
      return at;
    } else if (text == "<" && (tokens_.kind(at - 1) == TokenKind::word || tokens_[at - 1] == "=")) {
      const TokenIndex last = arguments_end(at);
      if (tokens_.is_any(last + 1, {"(", "{", "extends", "implements"})) return last;
    }
    return kNoToken;
  }

  // Whether what comes before is a parameter, a field, a variable or a list of parameters.
  bool is_declared(TokenIndex at) const {
    return tokens_[tokens_.parent(at)] == "(" || class_bodies_.contains(tokens_.parent(at)) ||
           tokens_[at - 1] == ")" ||
           tokens_.is_any(tokens_.partner(at - 1) - 1, {"const", "let", "var"});
  }

  TokenIndex arguments_end(TokenIndex at) const {
    std::ptrdiff_t depth = 0;
    for (int left = kLongestArguments; left > 0; --left, at = tokens_.partner(at) + 1) {
      if (tokens_.kind(at) == TokenKind::close || tokens_.kind(at) == TokenKind::none ||
          tokens_.is_any(at, {";", "&&", "||"}))
        break;
      if (tokens_[at] == "<") ++depth;
      if (tokens_.is_any(at, {">", ">>", ">>>"})) depth -= std::ssize(tokens_[at]);
      if (depth <= 0) return at;
    }
    return kNoToken;
  }

  // Operands, such as `A<B>[]`, and what joins them.
  TokenIndex type_end(TokenIndex at) const {
    for (;; at += 2) {
      while (tokens_.is_any(at, {"|", "&", "keyof", "typeof", "readonly", "new", "asserts"})) ++at;
      if (tokens_.kind(at) == TokenKind::none || tokens_.kind(at) == TokenKind::close)
        return at - 1;
      const bool may_be_function = tokens_[at] == "(";
      at = tokens_.partner(at);
      if (tokens_[at + 1] == "<") at = std::max(at, arguments_end(at + 1));
      while (tokens_[at + 1] == "[") at = tokens_.partner(at + 1);
      if (!tokens_.is_any(at + 1, {"|", "&", ".", "is"}) &&
          !(may_be_function && tokens_[at + 1] == "=>"))
        return at;
    }
  }

  static constexpr TokenIndex kNoLevel = kNoToken - 1;

  Tokens tokens_;
  std::string result_;
  TokenIndex class_level_ = kNoLevel;  // the bracket around a class whose body is yet to come
  std::set<TokenIndex> class_bodies_;
  std::map<TokenIndex, int> awaited_colons_;  // of `?` and `case`, by the bracket around them
};

}  // namespace

std::string without_types(std::string_view text) { return TypeEraser(text).run(); }

}  // namespace heapsnap::js
