#include "commands/explorer/node_lists.hpp"

#include <string>
#include <utility>
#include <vector>

#include "commands/explorer/group_lists.hpp"
#include "commands/explorer/ownership.hpp"
#include "commands/explorer/summary_filters.hpp"
#include "commands/node_names.hpp"
#include "heapsnap/error.hpp"
#include "report/inert_text.hpp"

namespace heapsnap::commands::explorer {
namespace {

std::optional<SortKey> asked_node_order(const Query& query, SortKey of_labels) {
  const std::string column = query.text("sort");
  if (column == "label") return of_labels;
  if (column == "id") return SortKey::id;
  if (column == "distance") return SortKey::distance;
  if (column == "shallow_size") return SortKey::shallow_size;
  if (column == "retained_size") return SortKey::retained_size;
  return std::nullopt;
}

std::shared_ptr<const NodeList> asked_instances(const Asked& asked) {
  return asked.remember("class", {"class", "only", "range"}, [&] {
    const ClassSummary row = asked_class(asked);
    return asked.snapshot().find({.class_name = row.name,
                                  .location = std::make_optional(row.location),
                                  .nodes = asked_filter(asked)});
  });
}

List list_of_nodes(const Asked& asked, const std::shared_ptr<const NodeList>& nodes) {
  return {nodes->size(), [nodes](std::size_t at) { return raw(nodes->indexes()[at]); },
          [nodes, rows = asked.rows()](std::size_t at) { return rows.member((*nodes)[at]); }};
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

std::optional<NodeIndex> node_named(const Snapshot& snapshot, const std::string& name) {
  try {
    return pick_node(snapshot, name).index();
  } catch (const NotFoundError&) {
    return std::nullopt;
  }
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

}  // namespace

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
    return owned_nodes(asked).sorted(
        asked_node_order(asked.query, SortKey::name).value_or(SortKey::retained_size));
  });
  List list = list_of_nodes(asked, nodes);
  list.row = [nodes, row = std::move(list.row)](std::size_t at) {
    const std::optional<Reference> holder = holding_reference((*nodes)[at]);
    return holder ? with_edge(row(at), *holder) : row(at);
  };
  return list;
}

List list_changed(const Asked& asked) {
  const auto nodes = asked.remember("changed", {"base", "class", "sort"}, [&] {
    const auto diff = asked.diff();
    const ClassDiff row = asked_change(asked);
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

List list_members(const Asked& asked) {
  const auto members = asked.remember("members", {"node", "sort"}, [&] {
    return asked.node().members().sorted(
        asked_node_order(asked.query, SortKey::name).value_or(SortKey::retained_size));
  });
  return {members->size(), [members](std::size_t at) { return raw(members->indexes()[at]); },
          [members, rows = asked.rows()](std::size_t at) {
            return with_edge(rows.member((*members)[at].target()), (*members)[at]);
          }};
}

List list_retainers(const Asked& asked) {
  const auto retainers = asked.remember("retainers", {"node", "sort"}, [&] {
    ReferenceList nearest_first = asked.node().retainers();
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

NodeList nodes_of_class(const Asked& asked) {
  if (!asked.query.has("base")) return *asked_instances(asked);
  const ClassDiff row = asked_change(asked);
  return asked.diff()->new_instances(row.name, std::make_optional(row.location));
}

}  // namespace heapsnap::commands::explorer
