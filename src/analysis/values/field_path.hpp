#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace heapsnap {

/// The names in `a.b[0]["c.d"]`, which may also start with a dot. Throws UsageError.
std::vector<std::string> parse_field_path(std::string_view path);

}  // namespace heapsnap
