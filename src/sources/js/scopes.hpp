// The functions, classes and blocks of a script, and which declaration each name refers to.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string_view>
#include <vector>

#include "sources/js/tokens.hpp"

namespace heapsnap::js {

struct Scope {
  enum class Kind : std::uint8_t { function, block, class_body };

  Kind kind = Kind::function;  ///< the whole script counts as a function
  Scope* outer = nullptr;
  TokenIndex first = 0;        ///< where the whole expression starts, as at `async` or `class`
  TokenIndex head = kNoToken;  ///< where V8 places it: at the parameters, or at `class`
  TokenIndex last = 0;
  TokenIndex name = kNoToken;  ///< its own, as a function, method or class
  std::map<std::string_view, TokenIndex> declarations{};
  bool has_captures = false;  ///< whether an inner function uses any of them
};

class Scopes {
 public:
  /// The tokens must outlive it.
  explicit Scopes(const Tokens& tokens);
  Scopes(const Scopes&) = delete;
  Scopes& operator=(const Scopes&) = delete;

  /// The innermost scope of a token. A function's starts with its parameters.
  const Scope& around(TokenIndex at) const { return *uses_[static_cast<std::size_t>(at)].scope; }
  const Scope& function_around(TokenIndex at) const;
  /// The function or class that V8 places at this token, or null.
  const Scope* placed_at(TokenIndex at) const;
  /// The class that a constructor belongs to. Any other scope is returned as it is.
  const Scope* class_or_self(const Scope* function) const;

  /// Whether a word is a variable or a private name, rather than a property or a key.
  bool is_variable(TokenIndex at) const;
  /// Where a variable is declared; kNoToken for a global or an import, and for any other token.
  TokenIndex declaration(TokenIndex at) const {
    return uses_[static_cast<std::size_t>(at)].declaration;
  }
  /// Whether an inner function uses the variable that is declared here.
  bool is_captured(TokenIndex declaration) const {
    return uses_[static_cast<std::size_t>(declaration)].is_captured;
  }
  /// The variable, property or key that the expression from `first` on is given to, or kNoToken.
  TokenIndex assigned_name(TokenIndex first) const;
  /// The token that names a function or class, or kNoToken.
  TokenIndex name_of(const Scope& function) const;

 private:
  struct Use {
    Scope* scope = nullptr;
    TokenIndex declaration = kNoToken;
    bool is_captured = false;
  };
  class Builder;

  const Tokens& tokens_;
  std::deque<Scope> scopes_;
  std::vector<Use> uses_;  // by token
};

}  // namespace heapsnap::js
