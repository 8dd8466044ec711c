#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "sources/sites/mentions.hpp"

namespace heapsnap::sites {

/// A call that is given a function.
struct Registration {
  TokenIndex callee;
  bool is_known;           ///< as one that keeps the function, like `on` or `setInterval`
  std::string_view event;  ///< its first argument, if that is a string
};

std::optional<Registration> registration_by(const js::Tokens& tokens, TokenIndex callee);
/// The calls that a function is given to, be it by name, bound or wrapped.
std::vector<Registration> find_registrations(const ScriptFile& file, const js::Scope& function);

}  // namespace heapsnap::sites
