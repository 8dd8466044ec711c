#pragma once

#include <string>
#include <string_view>

namespace heapsnap {

/// What a "data:" URL holds, as inline source maps are written. Base 64 ends at its first bad
/// digit.
std::string data_url_content(std::string_view url);

}  // namespace heapsnap
