#include "commands/explorer/lists.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace heapsnap::commands::explorer {

Json page_of(const List& list, const Query& query) {
  const bool is_reversed = query.flag("reverse");
  const auto turned = [&](std::size_t at) { return is_reversed ? list.size - 1 - at : at; };
  const auto position_shown_at = [&](std::size_t at) {
    if (!list.pinned || at > turned(*list.pinned)) return turned(at);
    return at == 0 ? *list.pinned : turned(at - 1);
  };
  const report::Window window{query.number("start", 0),
                              std::min(query.number("count", 100), kLongestPage)};
  Json rows = Json::array();
  for (const std::size_t at : window.of(list.size)) {
    const std::size_t position = position_shown_at(at);
    rows.emplace_back(list.row(position))["key"] = list.key(position);
  }
  Json page = {{"total", list.size}, {"rows", std::move(rows)}};
  if (!query.has("find")) return page;
  auto wanted = query["find"].get<std::set<std::uint64_t>>();
  Json& positions = page["positions"] = Json::array();
  for (std::size_t at = 0; at < list.size && !wanted.empty(); ++at) {
    if (wanted.erase(list.key(position_shown_at(at))) != 0) positions.push_back(at);
  }
  return page;
}

}  // namespace heapsnap::commands::explorer
