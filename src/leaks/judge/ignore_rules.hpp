#pragma once

#include <string_view>

#include "heapsnap/leaks.hpp"

namespace heapsnap::leaks {

/// Whether `text` has `pattern` in it as whole words. A `*` in the pattern stands for any text.
bool has_words(std::string_view text, std::string_view pattern);

/// See LeakOptions::ignore.
bool is_ignored_by(std::string_view rule, const Leak& leak);

}  // namespace heapsnap::leaks
