#pragma once

#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

namespace heapsnap::report {

using Json = nlohmann::ordered_json;

/// One line of ASCII, so nothing in it can drive a terminal. Bad UTF-8 becomes U+FFFD.
std::string json_text(const Json& value);

/// Throws UsageError, which calls the text `name`, if it is not JSON or nests absurdly deep.
Json parse_json(std::string_view text, std::string_view name);

}  // namespace heapsnap::report
