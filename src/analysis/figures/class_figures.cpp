#include "analysis/figures/class_figures.hpp"

#include <algorithm>
#include <tuple>

#include "base/text.hpp"

namespace heapsnap {
namespace {

// Lower comes first.
std::uint64_t sort_rank(const ClassSummary& row, SortKey key) {
  switch (key) {
    case SortKey::retained_size: return ~row.retained_size;
    case SortKey::shallow_size: return ~row.shallow_size;
    case SortKey::count: return ~row.count;
    case SortKey::distance: return static_cast<std::uint32_t>(row.distance);  // unreachable last
    case SortKey::name:
    case SortKey::id: break;
  }
  return 0;
}

}  // namespace

void OwnFigures::add(std::span<const NodeIndex> nodes, Distance distance) {
  const SizeColumn& native_sizes = counted_.graph.native_sizes;
  const bool has_native_sizes = native_sizes.size() != 0;
  for (const NodeIndex node : nodes) {
    if (!counted_.contains(node)) continue;
    Row& row = rows_[raw(counted_.classes.of_node[node])];
    row.shallow_size += counted_.shallow_sizes[node];
    if (has_native_sizes) row.native_size += native_sizes[node];
    ++row.count;
    row.distance = std::min(row.distance, distance);
  }
}

std::vector<ClassSummary> OwnFigures::rows(std::span<const RetainedByClass> retained,
                                           const ScriptNames& scripts) const {
  const std::vector<ClassKey>& keys = counted_.classes.keys;
  std::vector<ClassSummary> result;
  result.reserve(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const Row& own = rows_[i];
    if (own.count == 0) continue;
    const std::optional<Location>& location = keys[i].location;
    result.push_back({keys[i].name(), location,
                      std::string(location ? scripts[location->script_id] : ""), own.count,
                      own.distance, own.shallow_size, retained[i].size, own.native_size,
                      retained[i].native_size});
  }
  return result;
}

std::vector<ClassSummary> arrange_rows(std::vector<ClassSummary> rows,
                                       const SummaryOptions& options) {
  const CaselessSearch filter(options.filter);
  std::erase_if(rows, [&](const ClassSummary& row) { return !filter.found_in(row.name); });
  std::ranges::stable_sort(rows, [&](const ClassSummary& a, const ClassSummary& b) {
    return std::forward_as_tuple(sort_rank(a, options.sort), a.name, a.location) <
           std::forward_as_tuple(sort_rank(b, options.sort), b.name, b.location);
  });
  return rows;
}

}  // namespace heapsnap
