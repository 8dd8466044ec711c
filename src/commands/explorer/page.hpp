// The front end as one page, which loads nothing else.
#pragma once

#include <string>
#include <string_view>

#include "report/json.hpp"

namespace heapsnap::commands::explorer {

/// `source` says where the page's answers come from: "server", "notebook", or a report's answers.
std::string page_html(std::string_view title, const report::Json& source);

}  // namespace heapsnap::commands::explorer
