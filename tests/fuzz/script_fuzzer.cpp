// Fuzzes the reading of JavaScript and TypeScript: tokens, scopes, and the search for the lines
// that make something grow. Any text is accepted, so any exception is a fault.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <set>
#include <string>
#include <string_view>

#include "sources/js/expressions.hpp"
#include "sources/script_file.hpp"
#include "sources/sites/registrations.hpp"
#include "sources/sites/usages.hpp"

namespace {

using namespace heapsnap;

// Each search reads the whole script.
constexpr std::size_t kMostNames = 12;

// Tokens follow each other within the text, and their places can be found again.
void check_tokens(const ScriptFile& file) {
  const js::Tokens& tokens = file.tokens();
  std::size_t end = 0;
  for (js::TokenIndex at = 0; at < tokens.size(); ++at) {
    if (tokens.offset(at) < end || tokens.parent(at) >= at) std::abort();
    end = tokens.offset(at) + tokens[at].size();
    if (end > file.text().all().size()) std::abort();
    if (tokens.kind(at) == js::TokenKind::close && tokens.partner(tokens.partner(at)) != at) {
      std::abort();
    }
    file.function_at(file.position(at));
  }
}

void search(const ScriptFile& file) {
  const js::Tokens& tokens = file.tokens();
  const js::Scopes& scopes = file.scopes();
  std::set<std::string_view> names;
  std::size_t functions = 0;
  for (js::TokenIndex at = 0; at < tokens.size(); ++at) {
    const js::TokenIndex declaration = scopes.declaration(at);
    if (declaration != js::kNoToken && tokens[declaration] != tokens[at]) std::abort();
    scopes.function_around(at);
    js::string_text(tokens, at);
    if (const js::Scope* function = scopes.placed_at(at); function && ++functions <= kMostNames) {
      scopes.name_of(*scopes.class_or_self(function));
      sites::find_registrations(file, *function);
    }
    const bool is_new_name = tokens.kind(at) == js::TokenKind::word && names.size() < kMostNames &&
                             names.insert(tokens[at]).second;
    if (!is_new_name) continue;
    for (const sites::Usage& usage : sites::find_usages(file, sites::find_same(file, at))) {
      if (tokens.kind(usage.token) == js::TokenKind::none) std::abort();
      js::chain_start(tokens, usage.token);
      sites::registration_by(tokens, usage.token);
    }
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  for (const char* name : {"app.js", "app.ts"}) {
    const ScriptFile file(name, {reinterpret_cast<const char*>(data), size}, 0);
    check_tokens(file);
    search(file);
    file.map_url();
  }
  return 0;
}
