// Lines of source, as people read them. Each function takes a site's JSON, and gives printable
// text.
#pragma once

#include <string>
#include <vector>

#include "report/json.hpp"

namespace heapsnap::report {

/// Such as "src/cache.js:12".
std::string site_place(const Json& site);
/// Its line, without the indent.
std::string site_code(const Json& site);
/// Its place and reason, then its line among its neighbours, numbered.
std::vector<std::string> site_lines(const Json& site);
/// Such as "zod 4.1.7", for a site or a finding. Empty for the program's own code.
std::string package_text(const Json& located);

}  // namespace heapsnap::report
