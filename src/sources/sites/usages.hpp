// What a piece of code does with a name: add to it, hand it to a call, and so on.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "sources/sites/mentions.hpp"

namespace heapsnap::sites {

/// From the least likely to make something grow to the most.
enum class Use : std::uint8_t {
  none,
  creates,  ///< `x = []`
  passes,   ///< `f(x)`
  assigns,  ///< `x = y`
  changes,  ///< `x.f()`, or `x()`, for any method that is not known only to read or remove
  extends,  ///< `x += y`, or `x = [...x, y]`
  stores,   ///< `x[k] = y`
  adds,     ///< `x.push(y)`, `x.get(k).add(y)` and the like
};

struct Usage {
  TokenIndex token;
  Use use;
  std::string_view method{};
};

/// Going by its name: `adds`, `changes`, or `none` for one that only reads or removes.
Use use_of_method(std::string_view method);

/// What is done at each of these tokens, and through the variables, parameters and getters that get
/// their value.
std::vector<Usage> find_usages(const ScriptFile& file, const std::vector<TokenIndex>& names,
                               bool is_symbol = false);

}  // namespace heapsnap::sites
