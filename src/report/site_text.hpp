// Lines of source, as people read them. Each function takes JSON, and gives printable text.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "report/json.hpp"
#include "report/outcomes.hpp"

namespace heapsnap::report {

/// The file and line, with the column in minified code, where the line says little.
std::string site_place(const Json& site);
/// Such as "zod 4.1.7", for a site or a finding. Empty for the program's own code.
std::string package_text(const Json& located);

/// A site's place and reason, then its line among its neighbours, numbered.
std::vector<std::string> site_lines(const Json& site);
/// The labelled lines of a finding's text that give its sites: the best whole, the others in short.
std::vector<std::pair<std::string, std::string>> site_rows(const Json& leak);
/// Gives a finding's outcome the place, code and package of its best site.
void locate(Outcome& outcome, const Json& leak);

}  // namespace heapsnap::report
