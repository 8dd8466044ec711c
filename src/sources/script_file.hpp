#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "sources/js/scopes.hpp"
#include "sources/js/tokens.hpp"
#include "sources/source_text.hpp"

namespace heapsnap {

/// A file that holds a script which ran. It is lexed at first need, so it is for one thread.
class ScriptFile {
 public:
  using Functions = std::map<TextPosition, const js::Scope*>;

  ScriptFile(std::filesystem::path path, std::string content, std::size_t start);
  ScriptFile(const ScriptFile&) = delete;
  ScriptFile& operator=(const ScriptFile&) = delete;

  const std::filesystem::path& path() const { return path_; }
  const SourceText& text() const { return text_; }
  bool has_text(std::string_view part) const { return content_.find(part) != std::string::npos; }
  /// Says that the script was transpiled from this file, and which of its functions ran where.
  void mark_as_original(Functions functions) { functions_by_name_ = std::move(functions); }
  /// Whether this is the text that ran, rather than what that was made from.
  bool has_run() const { return !functions_by_name_; }
  /// Without TypeScript's types.
  const js::Tokens& tokens() const;
  const js::Scopes& scopes() const;

  TextPosition position(js::TokenIndex token) const {
    return text_.position(tokens().offset(token));
  }
  /// The function or class that V8 places there, or null.
  const js::Scope* function_at(TextPosition position) const;
  /// What its last `sourceMappingURL` comment gives, or empty.
  std::string_view map_url() const;

 private:
  std::filesystem::path path_;
  std::string content_;
  std::size_t start_;  // of the script; not 0 within a page
  SourceText text_;
  std::optional<Functions> functions_by_name_;
  mutable std::string untyped_;
  mutable std::optional<js::Tokens> tokens_;
  mutable std::optional<js::Scopes> scopes_;
};

}  // namespace heapsnap
