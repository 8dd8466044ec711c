#pragma once

#include <map>
#include <string_view>

namespace heapsnap::commands::explorer {

/// The scripts and styles in web/, by name. cmake/embed.cmake writes the definition.
const std::map<std::string_view, std::string_view>& web_files();

}  // namespace heapsnap::commands::explorer
