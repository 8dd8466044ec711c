// The lists behind the page's tables. Only the rows of the page that is asked for are made.
#pragma once

#include <cstdint>
#include <optional>

#include "commands/explorer/query.hpp"
#include "commands/explorer/session.hpp"

namespace heapsnap::commands::explorer {

inline constexpr std::uint32_t kLongestPage = 1000;

/// The `total` of a list and `count` of its `rows` from `start`, unless the query's kind is not a
/// list. Each row has a `key`, which no order or filter changes. The answer has the `positions` of
/// the keys that the query wants to `find`.
std::optional<Json> page_of_list(const Session& session, const Query& query);

/// The instances in a row of the summary, or the new ones in a row of a comparison.
NodeList nodes_of_class(const Session& session, const Query& query);

}  // namespace heapsnap::commands::explorer
