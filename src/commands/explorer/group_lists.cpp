#include "commands/explorer/group_lists.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/case_folding.hpp"
#include "commands/explorer/ownership.hpp"
#include "commands/explorer/summary_filters.hpp"
#include "heapsnap/error.hpp"
#include "report/call_fields.hpp"
#include "report/class_fields.hpp"
#include "report/format.hpp"
#include "report/owner_fields.hpp"

namespace heapsnap::commands::explorer {
namespace {

struct Groups {
  std::size_t size;
  const report::Shape* shape;
  std::function<const void*(std::size_t)> result;  // of that shape
  std::function<std::string_view(std::size_t)> name;
  std::function<Json(std::size_t)> details;  // what a row has besides its name and figures
};

// Names and distances rise, and other figures fall.
std::vector<std::size_t> arranged(const Groups& groups, const Query& query) {
  const CaselessSearch filter(query.text("filter"));
  const std::string column = query.text("sort");
  std::vector<std::size_t> kept;
  for (std::size_t at = 0; at < groups.size; ++at) {
    if (filter.found_in(groups.name(at))) kept.push_back(at);
  }
  const auto field = std::ranges::find(groups.shape->fields, column, &report::Field::key);
  if (column == "label") {
    std::ranges::stable_sort(kept, {}, groups.name);
  } else if (!column.empty() && field != groups.shape->fields.end()) {
    const double sign = column == "distance" ? 1 : -1;
    std::vector<double> ranks(groups.size);
    for (const std::size_t at : kept) {
      const Json figure = figure_of(*field, groups.result(at));
      ranks[at] = figure.is_number() ? sign * figure.get<double>() : HUGE_VAL;
    }
    std::ranges::stable_sort(kept, {}, [&](std::size_t at) { return ranks[at]; });
  }
  return kept;
}

List list_of_groups(const Asked& asked, const Groups& groups) {
  const auto kept =
      asked.remember("order", {"kind", "base", "by", "only", "range", "filter", "sort"},
                     [&] { return arranged(groups, asked.query); });
  const auto key = [kept](std::size_t at) { return (*kept)[at]; };
  return {kept->size(), key, [key, groups](std::size_t at) {
            Json row = figures_of(*groups.shape, groups.result(key(at)));
            row["label"] = row_label(groups.name(key(at)));
            row.update(groups.details(key(at)));
            return row;
          }};
}

// `keeper` keeps the rows alive.
template <class Row>
Groups groups_of_classes(const std::shared_ptr<const void>& keeper, const std::vector<Row>& rows,
                         const Json& common = Json::object()) {
  return {rows.size(), &shape_of(report::Tag<Row>{}),
          [keeper, &rows](std::size_t at) { return &rows[at]; },
          [&rows](std::size_t at) -> std::string_view { return rows[at].name; },
          [common, &rows](std::size_t at) {
            Json details = common;
            details["source"] = report::format_source(rows[at].location, rows[at].script_name);
            details["class"] = at;
            return details;
          }};
}

std::shared_ptr<const Summary> asked_summary(const Asked& asked) {
  return asked.remember("summary", {"only", "range"},
                        [&] { return asked.snapshot().summary({.nodes = asked_filter(asked)}); });
}

std::size_t class_position(const Query& query, std::size_t count) {
  const std::size_t position = query.number("class");
  if (position >= count) throw NotFoundError("there is no such class in this table");
  return position;
}

}  // namespace

List list_classes(const Asked& asked) {
  const auto summary = asked_summary(asked);
  return list_of_groups(asked, groups_of_classes(summary, summary->classes));
}

List list_changes(const Asked& asked) {
  const auto diff = asked.diff();
  const Json common = {{"is_leaf", diff->matched_by() != MatchBy::id}};
  return list_of_groups(asked, groups_of_classes(diff, diff->classes(), common));
}

List list_functions(const Asked& asked) {
  const auto calls = asked.remember("functions", {"range"}, [&] {
    const auto [from, to] = asked.query.range();
    auto rows = report::calls_as<report::AllocationCall>(
        asked.opened->timeline.call_tree(from, to).functions());
    for (auto& call : rows) call.frame.name = report::function_name(call.frame.name);
    return rows;
  });
  return list_of_groups(
      asked, {calls->size(), &shape_of(report::Tag<report::AllocationCall>{}),
              [calls](std::size_t at) { return &(*calls)[at]; },
              [calls](std::size_t at) -> std::string_view { return (*calls)[at].frame.name; },
              [calls](std::size_t at) -> Json { return frame_rows({(*calls)[at].frame})[0]; }});
}

List list_owners(const Asked& asked) {
  const auto owners = asked.remember("owner changes", {"by"}, [&] { return owner_changes(asked); });
  return list_of_groups(
      asked, {owners->size(), &shape_of(report::Tag<OwnerChange>{}),
              [owners](std::size_t at) { return &(*owners)[at]; },
              [owners](std::size_t at) -> std::string_view { return (*owners)[at].name; },
              [owners](std::size_t at) { return owner_details((*owners)[at]); }});
}

ClassSummary asked_class(const Asked& asked) {
  const auto summary = asked_summary(asked);
  return summary->classes[class_position(asked.query, summary->classes.size())];
}

ClassDiff asked_change(const Asked& asked) {
  const auto diff = asked.diff();
  return diff->classes()[class_position(asked.query, diff->classes().size())];
}

}  // namespace heapsnap::commands::explorer
