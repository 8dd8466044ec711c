#include "commands/explorer/treemap.hpp"

#include <algorithm>
#include <deque>

namespace heapsnap::commands::explorer {
namespace {

constexpr std::uint32_t kTreemapTiles = 700;
constexpr std::size_t kTreemapChildren = 80;
constexpr std::size_t kTreemapLevels = 8;
constexpr std::uint64_t kTreemapSmallestPart = 2000;
constexpr std::size_t kTreemapTrail = 5;

// The largest nodes under `top`, level by level, until there are `room` of them.
Json tiles_under(const NodeRows& rows, const Node& top, std::size_t room) {
  struct Waiting {
    Node node;
    Json* tile;
    std::size_t level;
  };
  const std::uint64_t least_size = top.retained_size() / kTreemapSmallestPart;
  Json tree = rows.node(top);
  for (std::deque<Waiting> waiting{{top, &tree, 0}}; !waiting.empty(); waiting.pop_front()) {
    const auto& [node, tile, level] = waiting.front();
    const NodeList dominated = node.dominated();
    (*tile)["child_count"] = dominated.size();
    Json& children = (*tile)["children"] = Json::array();
    const std::size_t most = level < kTreemapLevels ? std::min(room, kTreemapChildren) : 0;
    for (const Node& child : dominated) {
      if (children.size() == most || child.retained_size() <= (level == 0 ? 0 : least_size)) break;
      children.push_back(rows.node(child));
    }
    room -= children.size();
    for (std::size_t at = 0; at < children.size(); ++at)
      waiting.push_back({dominated[at], &children[at], level + 1});
  }
  return tree;
}

}  // namespace

Json treemap_tiles(const Asked& asked) {
  const NodeRows rows = asked.rows();
  const Node top = asked.query.has("node") ? asked.node() : asked.snapshot().root();
  // The root, and the nearest of the other dominators.
  const NodeList chain = top.dominator_chain();
  Json above = Json::array();
  for (std::size_t at = std::min(chain.size(), kTreemapTrail); at-- > 0;)
    above.push_back(rows.node(chain[above.empty() ? chain.size() - 1 : at]));
  const std::uint32_t tiles = std::min(asked.query.number("tiles", kTreemapTiles), kTreemapTiles);
  return {{"tree", tiles_under(rows, top, tiles)},
          {"above", above},
          {"skipped", chain.size() - above.size()}};
}

}  // namespace heapsnap::commands::explorer
