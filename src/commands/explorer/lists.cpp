#include "commands/explorer/lists.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/case_folding.hpp"
#include "commands/explorer/owned_nodes.hpp"
#include "commands/explorer/rows.hpp"
#include "commands/filters.hpp"
#include "commands/node_names.hpp"
#include "heapsnap/error.hpp"
#include "report/call_fields.hpp"
#include "report/class_fields.hpp"
#include "report/format.hpp"
#include "report/inert_text.hpp"

namespace heapsnap::commands::explorer {
namespace {

// Its functions take a position in what `order` gives.
struct List {
  std::size_t size = 0;
  std::function<std::uint64_t(std::size_t)> key{};
  std::function<Json(std::size_t)> row{};
  std::optional<std::size_t> pinned{};  // comes first, whichever way the list runs

  std::size_t order(std::size_t at, bool is_reversed) const {
    const auto turned = [&](std::size_t place) { return is_reversed ? size - 1 - place : place; };
    if (!pinned || at > turned(*pinned)) return turned(at);
    return at == 0 ? *pinned : turned(at - 1);
  }
};

// What a list is made from.
struct Asked {
  const Session& session;
  const Query& query;
  std::shared_ptr<const Opened> opened = session.open(query.number("snapshot"));

  const Snapshot& snapshot() const { return opened->snapshot; }
  NodeRows rows() const { return {session, opened->number}; }
  std::shared_ptr<const Diff> diff() const {
    return session.diff(query.number("base"), opened->number);
  }
  template <class Make>
  auto remember(const char* result, std::initializer_list<const char*> keys,
                const Make& make) const {
    return opened->results.get(query.memo(result, keys), make);
  }
};

std::uint64_t id_in_filter(std::string_view text) {
  const std::optional<std::uint64_t> id = whole_number(text);
  if (!id) throw UsageError("this query's \"only\" has an id that is not a number");
  return *id;
}

// `only` is "context:ID", "ids:MIN-MAX" or a choice of --only, in which "_" may stand for "-". A
// time range narrows it.
NodeFilter asked_filter(const Asked& asked) {
  std::string only = asked.query.text("only");
  std::ranges::replace(only, '_', '-');
  const std::string argument = only.substr(only.find(':') + 1);
  NodeFilter filter;
  if (only.starts_with("context:")) {
    filter.native_context = asked.snapshot().node(id_in_filter(argument)).index();
  } else if (only.starts_with("ids:")) {
    filter.min_id = id_in_filter(argument.substr(0, argument.find('-')));
    filter.max_id = id_in_filter(argument.substr(argument.find('-') + 1));
  } else if (!only.empty()) {
    filter.only = subset_named(only);
  }
  if (const auto [from, to] = asked.query.range(); from || to) {
    const IdRange ids = asked.opened->timeline.id_range(from, to);
    filter.min_id = std::max(ids.min_id, filter.min_id.value_or(0));
    filter.max_id = std::min(ids.max_id, filter.max_id.value_or(ids.max_id));
  }
  return filter;
}

std::shared_ptr<const Summary> asked_summary(const Asked& asked) {
  return asked.remember("summary", {"only", "range"},
                        [&] { return asked.snapshot().summary({.nodes = asked_filter(asked)}); });
}

template <class Row>
const Row& asked_class(const Asked& asked, const std::vector<Row>& rows) {
  const std::size_t position = asked.query.number("class");
  if (position >= rows.size()) throw NotFoundError("there is no such class in this table");
  return rows[position];
}

std::optional<SortKey> asked_node_order(const Query& query, SortKey of_labels) {
  const std::string column = query.text("sort");
  if (column == "label") return of_labels;
  if (column == "id") return SortKey::id;
  if (column == "distance") return SortKey::distance;
  if (column == "shallow_size") return SortKey::shallow_size;
  if (column == "retained_size") return SortKey::retained_size;
  return std::nullopt;
}

// A list of plain results, such as classes. Their keys are their positions before any sorting.
struct Table {
  std::size_t size;
  std::function<std::string_view(std::size_t)> name;
  std::function<Json(std::size_t, std::string_view column)> figure;
  std::function<Json(std::size_t)> row;
};

// Names and distances rise, and other figures fall.
std::vector<std::size_t> arranged(const Table& table, const Query& query) {
  const CaselessSearch filter(query.text("filter"));
  const std::string column = query.text("sort");
  std::vector<std::size_t> kept;
  for (std::size_t at = 0; at < table.size; ++at) {
    if (filter.found_in(table.name(at))) kept.push_back(at);
  }
  if (column == "label") {
    std::ranges::stable_sort(kept, {}, table.name);
  } else if (!column.empty()) {
    std::vector<double> ranks(table.size);
    for (const std::size_t at : kept) {
      const Json figure = table.figure(at, column);
      const double sign = column == "distance" ? 1 : -1;
      ranks[at] = figure.is_number() ? sign * figure.get<double>() : HUGE_VAL;
    }
    std::ranges::stable_sort(kept, {}, [&](std::size_t at) { return ranks[at]; });
  }
  return kept;
}

List list_of_table(const Asked& asked, Table table) {
  const auto kept = asked.remember("order", {"kind", "base", "only", "range", "filter", "sort"},
                                   [&] { return arranged(table, asked.query); });
  return {kept->size(), [kept](std::size_t at) { return (*kept)[at]; },
          [kept, row = std::move(table.row)](std::size_t at) { return row((*kept)[at]); }};
}

Json figure_named(const report::Shape& shape, const void* row, std::string_view column) {
  const auto field = std::ranges::find(shape.fields, column, &report::Field::key);
  return field == shape.fields.end() ? Json() : figure_of(*field, row);
}

// `owner` keeps the rows alive.
template <class Row>
Table table_of_classes(const std::shared_ptr<const void>& owner, const std::vector<Row>& rows,
                       const Json& common = Json::object()) {
  const report::Shape& shape = shape_of(report::Tag<Row>{});
  return {rows.size(), [&](std::size_t at) -> std::string_view { return rows[at].name; },
          [&](std::size_t at, std::string_view column) {
            return figure_named(shape, &rows[at], column);
          },
          [owner, common, &rows, &shape](std::size_t at) {
            Json row = figures_of(shape, &rows[at]);
            row["label"] = row_label(rows[at].name);
            row["source"] = report::format_source(rows[at].location, rows[at].script_name);
            row["class"] = at;
            row.update(common);
            return row;
          }};
}

List list_classes(const Asked& asked) {
  const auto summary = asked_summary(asked);
  return list_of_table(asked, table_of_classes(summary, summary->classes));
}

List list_changes(const Asked& asked) {
  const auto diff = asked.diff();
  const Json common = {{"is_leaf", diff->matched_by() != MatchBy::id}};
  return list_of_table(asked, table_of_classes(diff, diff->classes(), common));
}

List list_functions(const Asked& asked) {
  const auto calls = asked.remember("functions", {"range"}, [&] {
    const auto [from, to] = asked.query.range();
    auto rows = report::calls_as<report::AllocationCall>(
        asked.opened->timeline.call_tree(from, to).functions());
    for (auto& call : rows) call.frame.name = report::function_name(call.frame.name);
    return rows;
  });
  const report::Shape& shape = shape_of(report::Tag<report::AllocationCall>{});
  return list_of_table(
      asked,
      {calls->size(), [&](std::size_t at) -> std::string_view { return (*calls)[at].frame.name; },
       [&](std::size_t at, std::string_view column) {
         return figure_named(shape, &(*calls)[at], column);
       },
       [calls, &shape](std::size_t at) {
         Json row = figures_of(shape, &(*calls)[at]);
         row.update(frame_rows({(*calls)[at].frame}).front());
         return row;
       }});
}

std::shared_ptr<const NodeList> asked_instances(const Asked& asked) {
  return asked.remember("class", {"class", "only", "range"}, [&] {
    const auto summary = asked_summary(asked);
    const ClassSummary& row = asked_class(asked, summary->classes);
    return asked.snapshot().find({.class_name = row.name,
                                  .location = std::make_optional(row.location),
                                  .nodes = asked_filter(asked)});
  });
}

List list_of_nodes(const Asked& asked, const std::shared_ptr<const NodeList>& nodes) {
  return {nodes->size(), [nodes](std::size_t at) { return raw(nodes->indexes()[at]); },
          [nodes, rows = asked.rows()](std::size_t at) { return rows.member((*nodes)[at]); }};
}

List list_instances(const Asked& asked) {
  auto nodes = asked_instances(asked);
  // As in DevTools, the first column puts instances in the order of their ids.
  const std::optional<SortKey> order = asked_node_order(asked.query, SortKey::id);
  if (order && order != SortKey::retained_size) {
    nodes = asked.remember("instances", {"class", "only", "range", "sort"},
                           [&] { return nodes->sorted(*order); });
  }
  return list_of_nodes(asked, nodes);
}

List list_owned(const Asked& asked) {
  const auto nodes = asked.remember("owned", {"by", "owner", "sort"}, [&] {
    const auto by = asked.query["by"] == "package" ? OwnerGrouping::package : OwnerGrouping::file;
    return owned_nodes(*asked.opened, by, asked.query.text("owner"))
        .sorted(asked_node_order(asked.query, SortKey::name).value_or(SortKey::retained_size));
  });
  List list = list_of_nodes(asked, nodes);
  list.row = [nodes, row = std::move(list.row)](std::size_t at) {
    const std::optional<Reference> holder = holding_reference((*nodes)[at]);
    return holder ? with_edge(row(at), *holder) : row(at);
  };
  return list;
}

// Some nodes of a pair of snapshots. They are indexes, so that they do not keep a snapshot alive.
struct Sided {
  NodeIndex node;
  bool is_of_base;
};

List list_of_pair(const Asked& asked, const std::shared_ptr<const std::vector<Sided>>& nodes,
                  const std::function<const char*(const Sided&)>& change) {
  const auto key = [nodes](std::size_t at) {
    return 2 * std::uint64_t{raw((*nodes)[at].node)} + ((*nodes)[at].is_of_base ? 1 : 0);
  };
  return {nodes->size(), key, [asked, nodes, change](std::size_t at) {
            const Sided& sided = (*nodes)[at];
            const auto side =
                sided.is_of_base ? asked.session.open(asked.query.number("base")) : asked.opened;
            Json row =
                NodeRows{asked.session, side->number}.member(side->snapshot.node_at(sided.node));
            if (const char* name = change(sided)) row["change"] = name;
            return row;
          }};
}

const char* change_name(const Sided& sided) { return sided.is_of_base ? "deleted" : "new"; }

List list_changed(const Asked& asked) {
  const auto nodes = asked.remember("changed", {"base", "class", "sort"}, [&] {
    const auto diff = asked.diff();
    const ClassDiff& row = asked_class(asked, diff->classes());
    const Diff::Row place = std::make_optional(row.location);
    const std::string column = asked.query.text("sort");
    const bool deleted_first = column == "deleted" || column == "freed_size";
    std::vector<Sided> changed;
    for (const bool is_deleted : {deleted_first, !deleted_first}) {
      NodeList side = is_deleted ? diff->deleted_instances(row.name, place)
                                 : diff->new_instances(row.name, place);
      if (column == "label") side = side.sorted(SortKey::id);
      for (const NodeIndex node : side.indexes()) changed.push_back({node, is_deleted});
    }
    return changed;
  });
  return list_of_pair(asked, nodes, change_name);
}

std::optional<NodeIndex> node_named(const Snapshot& snapshot, const std::string& name) {
  try {
    return pick_node(snapshot, name).index();
  } catch (const NotFoundError&) {
    return std::nullopt;
  }
}

// `@ID`, or `#N` for a position, as on the command line. In a comparison an id may be the base's.
List list_lookup(const Asked& asked) {
  const std::string name = asked.query.text("name");
  const bool is_followed =
      asked.query.has("base") && name.starts_with('@') && asked.diff()->matched_by() == MatchBy::id;
  const auto now = node_named(asked.snapshot(), name);
  const auto then = is_followed ? node_named(asked.diff()->before(), name) : std::nullopt;
  std::vector<Sided> found;
  if (now || then) found.push_back({now ? *now : *then, !now});
  const bool has_changed = is_followed && now.has_value() != then.has_value();
  return list_of_pair(
      asked, std::make_shared<const std::vector<Sided>>(std::move(found)),
      [has_changed](const Sided& sided) { return has_changed ? change_name(sided) : nullptr; });
}

Node asked_node(const Asked& asked) {
  return asked.snapshot().node_at(NodeIndex{asked.query.number("node")});
}

List list_members(const Asked& asked) {
  const auto members = asked.remember("members", {"node", "sort"}, [&] {
    return asked_node(asked).members().sorted(
        asked_node_order(asked.query, SortKey::name).value_or(SortKey::retained_size));
  });
  return {members->size(), [members](std::size_t at) { return raw(members->indexes()[at]); },
          [members, rows = asked.rows()](std::size_t at) {
            return with_edge(rows.member((*members)[at].target()), (*members)[at]);
          }};
}

// `link` is a holder and the name of its edge.
std::optional<std::size_t> position_of_link(const ReferenceList& retainers, const Json& link) {
  const NodeList holders = retainers.nodes(ReferenceList::End::source);
  const NodeIndex holder{link.at(0).get<std::uint32_t>()};
  const std::string edge = report::printable(link.at(1).get<std::string>());
  std::optional<std::size_t> first;
  for (std::size_t at = 0; at < holders.size(); ++at) {
    if (holders.indexes()[at] != holder) continue;
    if (report::printable(retainers[at].name()) == edge) return at;
    if (!first) first = at;
  }
  return first;
}

// The reference that `first` names, which is on the path from the root, leads the list.
List list_retainers(const Asked& asked) {
  const auto retainers = asked.remember("retainers", {"node", "sort"}, [&] {
    ReferenceList nearest_first = asked_node(asked).retainers();
    const std::optional<SortKey> order = asked_node_order(asked.query, SortKey::name);
    if (!order || order == SortKey::distance) return nearest_first;
    return nearest_first.sorted(*order, ReferenceList::End::source);
  });
  const std::optional<std::size_t> pinned =
      asked.query.has("first") ? position_of_link(*retainers, asked.query["first"]) : std::nullopt;
  return {retainers->size(), [retainers](std::size_t at) { return raw(retainers->indexes()[at]); },
          [retainers, pinned, rows = asked.rows()](std::size_t at) {
            Json row = with_edge(rows.node((*retainers)[at].source()), (*retainers)[at]);
            row["on_path"] = at == pinned;
            return row;
          },
          pinned};
}

Json page_of(const List& list, const Query& query) {
  const bool is_reversed = query.flag("reverse");
  const report::Window window{query.number("start", 0),
                              std::min(query.number("count", 100), kLongestPage)};
  Json rows = Json::array();
  for (const std::size_t at : window.of(list.size)) {
    const std::size_t position = list.order(at, is_reversed);
    rows.emplace_back(list.row(position))["key"] = list.key(position);
  }
  Json page = {{"total", list.size}, {"rows", std::move(rows)}};
  if (!query.has("find")) return page;
  auto wanted = query["find"].get<std::set<std::uint64_t>>();
  Json& positions = page["positions"] = Json::array();
  for (std::size_t at = 0; at < list.size && !wanted.empty(); ++at) {
    if (wanted.erase(list.key(list.order(at, is_reversed))) != 0) positions.push_back(at);
  }
  return page;
}

}  // namespace

std::optional<Json> page_of_list(const Session& session, const Query& query) {
  static const std::map<std::string_view, List (*)(const Asked&)> kinds = {
      {"classes", list_classes},     {"instances", list_instances}, {"changes", list_changes},
      {"changed", list_changed},     {"members", list_members},     {"retainers", list_retainers},
      {"functions", list_functions}, {"lookup", list_lookup},       {"owned", list_owned}};
  const auto kind = kinds.find(query.text("kind"));
  if (kind == kinds.end()) return std::nullopt;
  return page_of(kind->second({session, query}), query);
}

NodeList nodes_of_class(const Session& session, const Query& query) {
  const Asked asked{session, query};
  if (!query.has("base")) return *asked_instances(asked);
  const auto diff = asked.diff();
  const ClassDiff& row = asked_class(asked, diff->classes());
  return diff->new_instances(row.name, std::make_optional(row.location));
}

}  // namespace heapsnap::commands::explorer
