#include "sources/js/scopes.hpp"

#include <algorithm>

namespace heapsnap::js {

class Scopes::Builder {
 public:
  explicit Builder(Scopes& scopes) : scopes_(scopes), tokens_(scopes.tokens_) {}

  void run() {
    current_ = &scopes_.scopes_.emplace_back(Scope{.last = tokens_.size()});
    for (TokenIndex at = 0; at < tokens_.size(); ++at) {
      for (; current_->last < at; --depth_) current_ = current_->outer;
      if (depth_ < kDeepest) visit(at);
      use(at).scope = current_;
    }
    for (TokenIndex at = 0; at < tokens_.size(); ++at) {
      if (scopes_.is_variable(at)) resolve(at);
    }
  }

 private:
  // Names are looked up from scope to scope, and this bounds what that costs.
  static constexpr int kDeepest = 200;

  Use& use(TokenIndex at) { return scopes_.uses_[static_cast<std::size_t>(at)]; }

  void open(Scope::Kind kind, TokenIndex first, TokenIndex head, TokenIndex last) {
    current_ = &scopes_.scopes_.emplace_back(Scope{kind, current_, first, head, last});
    ++depth_;
  }

  void declare(Scope& scope, TokenIndex name) {
    if (tokens_.kind(name) == TokenKind::word) scope.declarations.try_emplace(tokens_[name], name);
  }

  void visit(TokenIndex at) {
    const std::string_view text = tokens_[at];
    if (text == "(") {
      visit_parentheses(at);
    } else if (text == "{") {
      if (tokens_.partner(at) != current_->last || current_->head == kNoToken)
        open(Scope::Kind::block, at, kNoToken, tokens_.partner(at));
    } else if (tokens_.kind(at) != TokenKind::word || tokens_.is_member(at)) {
      return;
    } else if (tokens_[at + 1] == "=>") {
      open_arrow(at);
    } else if (text == "var" || text == "let" || text == "const") {
      declare_list(text == "var" ? function_scope() : *current_, at + 1);
    } else if (text == "class" && !tokens_.is_any(at + 1, {":", "(", "=", ",", ";", "}"})) {
      open_class(at);
    } else if (text[0] == '#' && current_->kind == Scope::Kind::class_body) {
      declare(*current_, at);
    }
  }

  Scope& function_scope() const {
    Scope* scope = current_;
    while (scope->kind != Scope::Kind::function) scope = scope->outer;
    return *scope;
  }

  void visit_parentheses(TokenIndex at) {
    const TokenIndex after = tokens_.partner(at) + 1;
    const bool has_body = tokens_[after] == "{";
    const bool is_method = current_->kind == Scope::Kind::class_body;
    if (tokens_[after] == "=>") {
      open_arrow(at);
    } else if (!is_method && !tokens_.is_member(at - 1) &&
               tokens_.is_any(at - 1, {"for", "await", "catch", "if", "while", "switch", "with"})) {
      if (tokens_[at - 1] != "for" && !has_body) return;
      open(Scope::Kind::block, at, at,
           has_body ? tokens_.partner(after) : tokens_.expression_end(after));
      if (tokens_[at - 1] == "catch") declare_pattern(*current_, at);
    } else if (has_body && !(is_method && tokens_.partner(after) == current_->last)) {
      open_function(at, tokens_.partner(after));
    }
  }

  TokenIndex with_async(TokenIndex first) const {
    return tokens_[first - 1] == "async" ? first - 1 : first;
  }

  void open_arrow(TokenIndex parameters) {
    const TokenIndex body = tokens_.partner(parameters) + 2;
    open(Scope::Kind::function, with_async(parameters), parameters,
         tokens_[body] == "{" ? tokens_.partner(body) : tokens_.expression_end(body));
    declare_pattern(*current_, parameters);
  }

  void open_function(TokenIndex parameters, TokenIndex last) {
    const bool is_named =
        tokens_.kind(parameters - 1) == TokenKind::word && tokens_[parameters - 1] != "function";
    TokenIndex keyword = parameters - (is_named ? 2 : 1);
    if (tokens_[keyword] == "*") --keyword;
    const bool has_keyword = tokens_[keyword] == "function";
    open(Scope::Kind::function, has_keyword ? with_async(keyword) : parameters - 1, parameters,
         last);
    declare_pattern(*current_, parameters);
    if (is_named) current_->name = parameters - 1;
    if (has_keyword) declare_own_name();
  }

  void open_class(TokenIndex keyword) {
    TokenIndex body = keyword + 1;
    while (tokens_[body] != "{") {
      if (tokens_.kind(body) == TokenKind::none || tokens_.kind(body) == TokenKind::close ||
          tokens_.is_any(body, {";", "class"})) {
        return;
      }
      body = tokens_.partner(body) + 1;
    }
    open(Scope::Kind::class_body, keyword, keyword, tokens_.partner(body));
    if (!tokens_.is_any(keyword + 1, {"{", "extends"})) current_->name = keyword + 1;
    declare_own_name();
  }

  // The name of a function or class that is an expression is seen only within it.
  void declare_own_name() {
    const TokenIndex before = current_->first - 1;
    const bool is_statement =
        before < 0 || tokens_.is_any(before, {";", "{", "else"}) || tokens_.ends_operand(before);
    declare(is_statement ? *current_->outer : *current_, current_->name);
  }

  void declare_list(Scope& scope, TokenIndex at) {
    while (tokens_.kind(at) == TokenKind::word || tokens_.is_any(at, {"{", "["})) {
      declare_pattern(scope, at);
      at = tokens_.partner(at) + 1;
      if (tokens_[at] == "=") at = tokens_.expression_end(at + 1) + 1;
      if (tokens_[at++] != ",") return;
    }
  }

  // A name, or the brackets of parameters or of a destructuring.
  void declare_pattern(Scope& scope, TokenIndex first) {
    for (TokenIndex at = first; at <= tokens_.partner(first); ++at) {
      if (tokens_[at] == "=") {
        at = tokens_.expression_end(at + 1);
      } else if (at != first && tokens_[tokens_.partner(at) + 1] == ":") {
        at = std::max(at, tokens_.partner(at));
      } else {
        declare(scope, at);
      }
    }
  }

  void resolve(TokenIndex at) {
    bool is_outside_function = false;
    for (Scope* scope = use(at).scope; scope != nullptr; scope = scope->outer) {
      if (const auto found = scope->declarations.find(tokens_[at]);
          found != scope->declarations.end()) {
        use(at).declaration = found->second;
        use(found->second).is_captured |= is_outside_function;
        scope->has_captures |= is_outside_function;
        return;
      }
      // A class's field initialisers run as a function.
      is_outside_function |= scope->kind != Scope::Kind::block;
    }
  }

  Scopes& scopes_;
  const Tokens& tokens_;
  Scope* current_ = nullptr;
  int depth_ = 0;
};

Scopes::Scopes(const Tokens& tokens)
    : tokens_(tokens), uses_(static_cast<std::size_t>(tokens.size())) {
  Builder(*this).run();
}

const Scope& Scopes::function_around(TokenIndex at) const {
  const Scope* scope = &around(at);
  while (scope->kind != Scope::Kind::function) scope = scope->outer;
  return *scope;
}

const Scope* Scopes::placed_at(TokenIndex at) const {
  if (tokens_[at] == "async" && tokens_[at + 1] != "=>") ++at;
  if (tokens_.kind(at) == TokenKind::none) return nullptr;
  const Scope& scope = around(at);
  return scope.head == at && scope.kind != Scope::Kind::block ? &scope : nullptr;
}

const Scope* Scopes::class_or_self(const Scope* function) const {
  const bool is_constructor =
      tokens_[function->name] == "constructor" && function->outer->kind == Scope::Kind::class_body;
  return is_constructor ? function->outer : function;
}

bool Scopes::is_variable(TokenIndex at) const {
  if (tokens_.kind(at) != TokenKind::word) return false;
  if (tokens_[at][0] == '#') return true;
  if (tokens_.is_member(at)) return false;
  const bool is_key = tokens_[at + 1] == ":" && tokens_[tokens_.parent(at)] == "{" &&
                      tokens_.is_any(at - 1, {"{", ","});
  const Scope* function = placed_at(at + 1);
  const bool is_method = function != nullptr && function->first == at;
  const bool is_field = around(at).kind == Scope::Kind::class_body && around(at).name != at &&
                        tokens_.is_any(at + 1, {"=", ";", "}"});
  return !is_key && !is_method && !is_field;
}

TokenIndex Scopes::name_of(const Scope& function) const {
  const TokenIndex assigned = assigned_name(function.first);
  return assigned != kNoToken ? assigned : function.name;
}

TokenIndex Scopes::assigned_name(TokenIndex first) const {
  const bool is_assigned = tokens_.is_any(first - 1, {"=", "||=", "?\?="}) ||
                           (tokens_[first - 1] == ":" && tokens_.is_any(first - 3, {"{", ","}));
  return is_assigned && tokens_.kind(first - 2) == TokenKind::word ? first - 2 : kNoToken;
}

}  // namespace heapsnap::js
