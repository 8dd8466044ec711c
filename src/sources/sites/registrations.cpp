#include "sources/sites/registrations.hpp"

#include "sources/js/expressions.hpp"
#include "sources/sites/usages.hpp"

namespace heapsnap::sites {
namespace {

using js::kNoToken;
using js::Tokens;

// How many times a value is followed from one name to the next.
constexpr int kMostRenames = 2;
// Names that are followed at once. Minified code has more, and those lead nowhere.
constexpr std::size_t kMostAliases = 32;

bool is_passed_on(const Tokens& tokens, TokenIndex name) {
  const bool is_bound = tokens[name + 1] == "." && tokens[name + 2] == "bind";
  return is_bound || tokens.is_any(name + 1, {",", ")", "}", ";"});
}

// A function that is returned goes where its maker is called, as in `on("x", listener_for(y))`.
std::vector<TokenIndex> calls_that_return(const ScriptFile& file, TokenIndex first) {
  if (!file.tokens().is_any(first - 1, {"return", "=>"})) return {};
  const TokenIndex maker = file.scopes().name_of(file.scopes().function_around(first - 1));
  if (maker == kNoToken) return {};
  std::vector<TokenIndex> calls;
  for (const TokenIndex at : find_same(file, maker)) {
    if (is_call(file.tokens(), at + 1)) calls.push_back(at);
  }
  return calls;
}

}  // namespace

std::optional<Registration> registration_by(const Tokens& tokens, TokenIndex callee) {
  const Use use = use_of_method(tokens[callee]);
  if (use == Use::none || !is_call(tokens, callee + 1)) return std::nullopt;
  const bool has_event = tokens[callee + 3] == ",";
  return Registration{callee, use == Use::adds || tokens[callee].ends_with("Observer"),
                      has_event ? string_text(tokens, callee + 2) : ""};
}

std::vector<Registration> find_registrations(const ScriptFile& file, const js::Scope& function) {
  const Tokens& tokens = file.tokens();
  struct Value {
    TokenIndex first;
    int renames;
  };
  std::vector<Value> values;
  const auto add_value = [&](TokenIndex last, int renames) {
    if (values.size() < kMostAliases) values.push_back({chain_start(tokens, last), renames});
  };
  const auto follow_name = [&](TokenIndex name, int renames) {
    if (name == kNoToken || renames > kMostRenames) return;
    for (const TokenIndex at : find_same(file, name)) {
      if (at != name && is_passed_on(tokens, at)) add_value(at, renames);
    }
  };
  values.push_back({function.first, 0});
  if (file.scopes().assigned_name(function.first) == kNoToken) follow_name(function.name, 1);

  std::vector<Registration> found;
  for (std::size_t next = 0; next < values.size(); ++next) {
    const auto [first, renames] = values[next];
    if (renames < kMostRenames) {
      for (const TokenIndex call : calls_that_return(file, first)) add_value(call, renames + 1);
    }
    TokenIndex open = tokens.parent(first);
    // An object of callbacks, as in `subscribe({next() {}})`.
    const bool is_in_object = tokens[open] == "{" && tokens.is_any(open - 1, {"(", ","});
    if (is_in_object) open = tokens.parent(open);
    if (!is_in_object) follow_name(file.scopes().assigned_name(first), renames + 1);
    const auto call = tokens[open] == "(" ? registration_by(tokens, open - 1) : std::nullopt;
    if (!call) continue;
    found.push_back(*call);
    // Any other call may wrap it, as `debounce` does.
    if (!call->is_known && renames < kMostRenames)
      values.push_back({chain_start(tokens, call->callee), renames + 1});
  }
  return found;
}

}  // namespace heapsnap::sites
