#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "sources/js/scopes.hpp"
#include "sources/js/tokens.hpp"
#include "sources/loaded_scripts.hpp"
#include "sources/source_folders.hpp"
#include "sources/source_text.hpp"

namespace heapsnap {

/// A file that holds a script which ran. It is lexed at first need, so it is for one thread.
class ScriptFile {
 public:
  /// Null unless the file can be read, and agrees with all that the recording knows of the script.
  static std::unique_ptr<ScriptFile> open(const std::filesystem::path& path,
                                          const LoadedScript& script);
  /// For a script that was transpiled as it loaded, the file that its author wrote. Its functions
  /// are known by their names alone. Null unless it has those names.
  static std::unique_ptr<ScriptFile> open_original(const std::filesystem::path& path,
                                                   const LoadedScript& script);

  ScriptFile(std::filesystem::path path, std::string content, std::size_t start);
  ScriptFile(const ScriptFile&) = delete;
  ScriptFile& operator=(const ScriptFile&) = delete;

  const std::filesystem::path& path() const { return path_; }
  const SourceText& text() const { return text_; }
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
  std::optional<std::map<TextPosition, const js::Scope*>> functions_by_name_;
  mutable std::string untyped_;
  mutable std::optional<js::Tokens> tokens_;
  mutable std::optional<js::Scopes> scopes_;
};

struct ScriptSearch {
  std::unique_ptr<ScriptFile> file;
  bool met_other_text = false;  ///< in a file that should have been the script's
};

/// Looks in the folders, and then at the script's own path if the recording can vouch for that.
ScriptSearch find_script_file(const LoadedScript& script, SourceFolders& folders);

/// What a script was transpiled from as it loaded. The recording cannot vouch for that file, so it
/// is looked for only in the folders. Null for any other script.
std::unique_ptr<ScriptFile> find_original_file(const LoadedScript& script, SourceFolders& folders);

}  // namespace heapsnap
