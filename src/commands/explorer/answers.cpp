#include "commands/explorer/answers.hpp"

#include <algorithm>
#include <deque>
#include <exception>
#include <map>
#include <new>
#include <string_view>
#include <utility>
#include <vector>

#include "commands/explorer/command_queries.hpp"
#include "commands/explorer/findings.hpp"
#include "commands/explorer/lists.hpp"
#include "commands/explorer/rows.hpp"
#include "commands/explorer/value_reader.hpp"
#include "heapsnap/error.hpp"
#include "report/class_fields.hpp"
#include "report/format.hpp"
#include "report/inert_text.hpp"

namespace heapsnap::commands::explorer {
namespace {

using report::json_of;

constexpr std::size_t kOpenChainSteps = 40;
constexpr report::Window kShownItems{0, 12};
constexpr report::Window kShownContexts{0, 50};
constexpr ValueLimits kShownValue{.depth = 2, .items = 20, .characters = 200};
constexpr std::size_t kValueColumns = 64;
constexpr std::uint32_t kTreemapTiles = 700;
constexpr std::size_t kTreemapChildren = 80;
constexpr std::size_t kTreemapLevels = 8;
constexpr std::uint64_t kTreemapSmallestPart = 2000;
constexpr std::size_t kTreemapTrail = 5;

Json answer_overview(const Session& session, const Query& /*query*/) { return session.overview(); }

Json answer_heap(const Session& session, const Query& query) {
  const auto opened = session.open(query.number("snapshot"));
  return *opened->results.get("heap", [&] {
    const Snapshot& snapshot = opened->snapshot;
    const std::vector<NativeContext> all = snapshot.native_contexts();
    Json contexts = Json::array();
    for (const std::size_t at : kShownContexts.of(all.size())) {
      contexts.push_back({{"id", std::to_string(all[at].node.id())},
                          {"label", row_label(all[at].node.name())},
                          {"size", all[at].size}});
    }
    return Json{{"statistics", json_of(snapshot.statistics())},
                {"contexts", std::move(contexts)},
                {"warnings", snapshot.warnings()}};
  });
}

Json answer_comparison(const Session& session, const Query& query) {
  const auto diff = session.diff(query.number("base"), query.number("snapshot"));
  return {{"reason", diff->reason()}, {"total_size_delta", diff->total_size_delta()}};
}

// Each link is a holder and its edge, from the object towards the root.
Json chain_of(const std::vector<PathStep>& steps) {
  Json chain = Json::array();
  for (std::size_t at = steps.size(); at > 1 && chain.size() < kOpenChainSteps; --at)
    chain.push_back(Json::array({raw(steps[at - 2].index), steps[at - 1].edge}));
  return chain;
}

Json answer_object(const Session& session, const Query& query) {
  const auto opened = session.open(query.number("snapshot"));
  const Node node = opened->snapshot.node_at(NodeIndex{query.number("node")});
  const Paths found = opened->snapshot.why(node, {.most_steps = 2 * (kOpenChainSteps + 1)});
  const RetainerPath* path = found.paths.empty() ? nullptr : &found.paths.front();
  std::optional<Value> string;
  if (node.type().ends_with("string") && !session.options().hides_values)
    string = value_reader(*opened)->value(node, {});
  return {{"row", NodeRows{session, opened->number}.member(node)},
          {"source", report::format_source(node.location(), node.script_name())},
          {"text", string ? Json(string->kind == Value::Kind::string ? string->text : "") : Json()},
          {"text_is_cut", string && (string->is_abridged || string->is_incomplete ||
                                     string->kind != Value::Kind::string)},
          {"path", path != nullptr ? Json(report::printable(path->text)) : Json()},
          {"chain", path != nullptr ? chain_of(path->steps) : Json::array()},
          {"stack", frame_rows(opened->timeline.allocation_stack(node.index()))}};
}

Json answer_value(const Session& session, const Query& query) {
  const auto opened = session.open(query.number("snapshot"));
  const Node node = opened->snapshot.node_at(NodeIndex{query.number("node")});
  return {{"text", format_value(value_reader(*opened)->value(node, kShownValue), kValueColumns)}};
}

Json answer_holders(const Session& session, const Query& query) {
  const NodeList nodes = nodes_of_class(session, query);
  const Snapshot snapshot = nodes.snapshot();
  const Paths paths = snapshot.why(nodes, {.limit = kShownItems.top});
  Json rows = Json::array();
  for (const RetainerPath& path : paths.paths) {
    const NodeIndex node = path.steps.empty() ? snapshot.root().index() : path.steps.back().index;
    rows.push_back({{"text", report::printable(path.text)},
                    {"count", path.count},
                    {"retained_size", path.retained_size},
                    {"node", raw(node)}});
  }
  return {{"paths", std::move(rows)},
          {"other_count", paths.other_count},
          {"unreachable_count", paths.unreachable_count}};
}

// In words, and as what is let go of.
std::pair<std::string, Release> asked_release(const Session& session, const Snapshot& snapshot,
                                              const Query& query) {
  if (query.has("reference")) {
    const Reference reference = snapshot.reference_at(EdgeIndex{query.number("reference")});
    const std::string edge = with_edge({}, reference)["edge"];
    return {"Cutting the reference “" + edge + "”", reference};
  }
  if (query.has("node")) {
    const Node node = snapshot.node_at(NodeIndex{query.number("node")});
    const std::string label = NodeRows{session, 0}.node(node)["label"];
    return {"Letting go of " + label + " @" + std::to_string(node.id()), node};
  }
  const NodeList nodes = nodes_of_class(session, query);
  const char* noun = query.has("base") ? "new object" : "object";
  return {"Letting go of " + report::counted(static_cast<double>(nodes.size()), noun), nodes};
}

Json answer_free(const Session& session, const Query& query) {
  const Snapshot snapshot = session.open(query.number("snapshot"))->snapshot;
  const auto [title, release] = asked_release(session, snapshot, query);
  const FreeResult freed = snapshot.free({release});
  Json classes = Json::array();
  for (const std::size_t at : kShownItems.of(freed.classes.size())) {
    const FreedClass& row = freed.classes[at];
    classes.emplace_back(figures_of(shape_of(report::Tag<FreedClass>{}), &row))["label"] =
        row_label(row.name);
  }
  return {{"title", title},
          {"size", freed.freed_size},
          {"count", freed.freed_count},
          {"classes", std::move(classes)},
          {"class_count", freed.classes.size()}};
}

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

Json answer_treemap(const Session& session, const Query& query) {
  const auto opened = session.open(query.number("snapshot"));
  const NodeRows rows{session, opened->number};
  const Snapshot& snapshot = opened->snapshot;
  const Node top = snapshot.node_at(NodeIndex{query.number("node", raw(snapshot.root().index()))});
  // The root, and the nearest of the other dominators.
  const NodeList chain = top.dominator_chain();
  Json above = Json::array();
  for (std::size_t at = std::min(chain.size(), kTreemapTrail); at-- > 0;)
    above.push_back(rows.node(chain[above.empty() ? chain.size() - 1 : at]));
  const std::uint32_t tiles = std::min(query.number("tiles", kTreemapTiles), kTreemapTiles);
  return {{"tree", tiles_under(rows, top, tiles)},
          {"above", above},
          {"skipped", chain.size() - above.size()}};
}

Json made_inert(Json answer) {
  for (std::vector<Json*> waiting{&answer}; !waiting.empty();) {
    Json& value = *waiting.back();
    waiting.pop_back();
    if (value.is_string()) value = report::printable_lines(value.get_ref<const std::string&>());
    if (!value.is_structured()) continue;
    for (Json& part : value) waiting.push_back(&part);
  }
  return answer;
}

}  // namespace

Json answer(const Session& session, const Query& query) {
  static const std::map<std::string_view, Json (*)(const Session&, const Query&)> kinds = {
      {"overview", answer_overview}, {"heap", answer_heap},
      {"object", answer_object},     {"comparison", answer_comparison},
      {"holders", answer_holders},   {"free", answer_free},
      {"treemap", answer_treemap},   {"value", answer_value},
      {"leaks", leak_cards},         {"waste", waste_cards}};
  if (const auto kind = kinds.find(query.text("kind")); kind != kinds.end())
    return made_inert(kind->second(session, query));
  std::optional<Json> page = page_of_list(session, query);
  return made_inert(page ? std::move(*page) : command_result(session, query));
}

std::string reply(const Session& session, const Json& json) {
  const auto failure = [](const std::string& message) {
    return report::json_text({{"error", report::printable(message)}});
  };
  try {
    const Query query(json);
    // The page asks this as it shows a snapshot.
    if (query["kind"] == "heap") session.warm_up(query.number("snapshot"));
    return report::json_text(answer(session, query));
  } catch (const Cancelled&) {
    throw;
  } catch (const Error& error) {
    return failure(error.what());
  } catch (const std::bad_alloc&) {
    return failure("out of memory");
  } catch (const std::exception& error) {
    return failure(std::string("this query makes no sense for these files: ") + error.what());
  }
}

}  // namespace heapsnap::commands::explorer
