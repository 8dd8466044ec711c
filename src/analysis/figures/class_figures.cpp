#include "analysis/figures/class_figures.hpp"

#include <algorithm>
#include <array>
#include <string_view>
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

// Eight bytes of the text, as a number that sorts as they do.
std::uint64_t letters_at(std::string_view text, std::size_t start) {
  std::uint64_t letters = 0;
  for (std::size_t at = start; at < start + 8; ++at)
    letters = letters << 8 | (at < text.size() ? static_cast<unsigned char>(text[at]) : 0U);
  return letters;
}

}  // namespace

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

std::vector<ClassSummary> arrange_rows(const std::vector<ClassSummary>& rows,
                                       const SummaryOptions& options) {
  // Rows are too large to move about in a sort, when there are a million.
  struct Place {
    std::array<std::uint64_t, 3> rank;  // then the start of the name
    const ClassSummary* row;
  };
  const CaselessSearch filter(options.filter);
  std::vector<Place> places;
  for (const ClassSummary& row : rows) {
    if (filter.found_in(row.name))
      places.push_back(
          {{sort_rank(row, options.sort), letters_at(row.name, 0), letters_at(row.name, 8)}, &row});
  }
  std::ranges::sort(places, [](const Place& a, const Place& b) {
    if (a.rank != b.rank) return a.rank < b.rank;
    return std::tie(a.row->name, a.row->location, a.row) <
           std::tie(b.row->name, b.row->location, b.row);
  });
  std::vector<ClassSummary> arranged;
  arranged.reserve(places.size());
  for (const Place& place : places) arranged.push_back(*place.row);
  return arranged;
}

}  // namespace heapsnap
