#include "commands/explorer/panes.hpp"

#include <string>
#include <utility>
#include <vector>

#include "commands/explorer/node_lists.hpp"
#include "commands/explorer/summary_filters.hpp"
#include "commands/explorer/value_reader.hpp"
#include "report/class_fields.hpp"
#include "report/format.hpp"
#include "report/inert_text.hpp"

namespace heapsnap::commands::explorer {
namespace {

constexpr std::size_t kOpenChainSteps = 40;
constexpr report::Window kShownItems{0, 12};
constexpr ValueLimits kShownValue{.depth = 2, .items = 20, .characters = 200};
constexpr std::size_t kValueColumns = 64;

// Each link is a holder and its edge, from the object towards the root.
Json chain_of(const std::vector<PathStep>& steps) {
  Json chain = Json::array();
  for (std::size_t at = steps.size(); at > 1 && chain.size() < kOpenChainSteps; --at)
    chain.push_back(Json::array({raw(steps[at - 2].index), steps[at - 1].edge}));
  return chain;
}

// In words, and as what is let go of.
std::pair<std::string, Release> asked_release(const Asked& asked) {
  const Query& query = asked.query;
  if (query.has("reference")) {
    const Reference reference = asked.snapshot().reference_at(EdgeIndex{query.number("reference")});
    const std::string edge = with_edge({}, reference)["edge"];
    return {"Cutting the reference “" + edge + "”", reference};
  }
  if (query.has("node")) {
    const Node node = asked.node();
    const std::string label = asked.rows().node(node)["label"];
    return {"Letting go of " + label + " @" + std::to_string(node.id()), node};
  }
  const NodeList nodes = nodes_of_class(asked);
  const char* noun = query.has("base") ? "new object" : "object";
  return {"Letting go of " + report::counted(static_cast<double>(nodes.size()), noun), nodes};
}

}  // namespace

Json about_heap(const Asked& asked) {
  return *asked.remember("heap", {}, [&] {
    return Json{{"statistics", report::json_of(asked.snapshot().statistics())},
                {"contexts", context_rows(*asked.opened)},
                {"warnings", asked.snapshot().warnings()}};
  });
}

Json about_object(const Asked& asked) {
  const Node node = asked.node();
  const Paths found = asked.snapshot().why(node, {.most_steps = 2 * (kOpenChainSteps + 1)});
  const RetainerPath* path = found.paths.empty() ? nullptr : &found.paths.front();
  std::optional<Value> string;
  if (node.type().ends_with("string") && !asked.session.options().hides_values)
    string = value_reader(*asked.opened)->value(node, {});
  return {{"row", asked.rows().member(node)},
          {"source", report::format_source(node.location(), node.script_name())},
          {"text", string ? Json(string->kind == Value::Kind::string ? string->text : "") : Json()},
          {"text_is_cut", string && (string->is_abridged || string->is_incomplete ||
                                     string->kind != Value::Kind::string)},
          {"path", path != nullptr ? Json(report::printable(path->text)) : Json()},
          {"chain", path != nullptr ? chain_of(path->steps) : Json::array()},
          {"stack", frame_rows(asked.opened->timeline.allocation_stack(node.index()))}};
}

Json about_value(const Asked& asked) {
  const Node node = asked.node();
  return {
      {"text", format_value(value_reader(*asked.opened)->value(node, kShownValue), kValueColumns)}};
}

Json about_holders(const Asked& asked) {
  const NodeList nodes = nodes_of_class(asked);
  const Snapshot& snapshot = asked.snapshot();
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

Json about_release(const Asked& asked) {
  const auto [title, release] = asked_release(asked);
  const FreeResult freed = asked.snapshot().free({release});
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

}  // namespace heapsnap::commands::explorer
