#include "sources/script_file.hpp"

#include "engines/script_urls.hpp"
#include "io/source.hpp"
#include "sources/js/types.hpp"

namespace heapsnap {

ScriptFile::ScriptFile(std::filesystem::path path, std::string content, std::size_t start)
    : path_(std::move(path)), content_(std::move(content)), start_(start), text_(content_) {}

const js::Tokens& ScriptFile::tokens() const {
  if (tokens_) return *tokens_;
  if (!needs_transpiling(path_text(path_))) return tokens_.emplace(content_, start_);
  untyped_ = js::without_types(content_);
  return tokens_.emplace(untyped_, start_);
}

const js::Scopes& ScriptFile::scopes() const {
  return scopes_ ? *scopes_ : scopes_.emplace(tokens());
}

const js::Scope* ScriptFile::function_at(TextPosition position) const {
  if (functions_by_name_)
    return functions_by_name_->contains(position) ? functions_by_name_->at(position) : nullptr;
  return scopes().placed_at(tokens().starting_at(text_.offset(position)));
}

std::string_view ScriptFile::map_url() const {
  constexpr std::string_view kKey = "sourceMappingURL=";
  const std::string_view text = content_;
  const std::size_t key = text.rfind(kKey);
  if (key == std::string_view::npos) return {};
  const std::string_view url = text.substr(key + kKey.size());
  js::TokenIndex last = tokens().size() - 1;
  // A test runner closes its wrapper after the inline map of what it has compiled.
  while (url.starts_with("data:") && tokens().is_any(last, {"}", ")", ";"}) &&
         tokens().offset(last) > key)
    --last;
  // Before the last token, it may be in a string, or be that of a file which was bundled in.
  if (key < tokens().offset(last) + tokens()[last].size()) return {};
  return url.substr(0, url.find_first_of(" \t\r\n*"));
}

}  // namespace heapsnap
