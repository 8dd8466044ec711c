#include "commands/explorer/findings.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "commands/explorer/command_queries.hpp"
#include "commands/explorer/rows.hpp"
#include "commands/explorer/value_reader.hpp"
#include "heapsnap/error.hpp"
#include "report/format.hpp"
#include "report/leak_fields.hpp"
#include "report/leak_text.hpp"
#include "report/site_text.hpp"

namespace heapsnap::commands::explorer {
namespace {

constexpr report::Window kShownFindings{0, 50};
constexpr std::size_t kShownExamples = 3;
constexpr std::size_t kShownFrames = 5;

Json example_row(const Session& session, const Opened& opened, const Node& node) {
  Json row = NodeRows{session, opened.number}.node(node);
  if (!session.options().hides_values)
    row["sample"] = row_label(value_reader(opened)->sample(node));
  return row;
}

Json examples_of(const Session& session, const Opened& last, const Leak& leak) {
  Json examples = Json::array();
  for (const std::size_t at : report::Window{0, kShownExamples}.of(leak.example_ids.size())) {
    try {
      examples.push_back(example_row(session, last, last.snapshot.node(leak.example_ids[at])));
    } catch (const UsageError&) {  // NOLINT(bugprone-empty-catch): some producers repeat ids
    }
  }
  if (examples.empty() && !leak.path.steps.empty())
    examples.push_back(
        example_row(session, last, last.snapshot.node_at(leak.path.steps.back().index)));
  return examples;
}

// The finding's own JSON, with its wording and with rows in place of ids.
Json leak_card(const Session& session, const Opened& last, const Leak& leak, Json card) {
  card["headline"] = report::leak_headline(card);
  for (Json& cut : card["cuts"]) cut = report::cut_text(cut);
  card["paths"] = leak.other_paths;
  card["paths"].insert(card["paths"].begin(), leak.path.text);
  card["source"] = report::format_source(leak.location, leak.script_name);
  std::vector<CallFrame> stack = leak.allocation_stack;
  stack.resize(std::min(stack.size(), kShownFrames));
  card["stack"] = frame_rows(stack);
  card["examples"] = examples_of(session, last, leak);
  for (const char* key : {"path", "other_paths", "steps", "allocation_stack", "example_ids"})
    card.erase(key);
  for (Json& site : card["sites"]) {
    site["place"] = report::site_place(site);
    site["dependency"] = report::package_text(site);
    if (session.options().shows_source) continue;
    for (const char* key : {"text", "before", "after"}) site.erase(key);
  }
  return card;
}

}  // namespace

Json leak_cards(const Session& session) {
  const auto found = session.leaks();
  // Files that were given out of order are judged in the right one.
  const auto last = session.open(session.number_of(found->names.back()));
  Json result = report::json_of(*found);
  result["headline"] = report::verdict_headline(result);
  // The page draws the account, so the notes need not spell it out.
  Json account = std::exchange(result["account"], Json());
  result["notes"] = report::verdict_notes(result);
  result["account"] = std::move(account);
  const auto make_cards = [&](const char* key, const std::vector<Leak>& leaks) {
    Json cards = Json::array();
    for (const std::size_t at : kShownFindings.of(leaks.size()))
      cards.push_back(leak_card(session, *last, leaks[at], std::move(result[key][at])));
    result[key] = std::move(cards);
  };
  make_cards("leaks", found->leaks);
  make_cards("ignored", found->ignored);
  result["leak_count"] = found->leaks.size();
  result["ignored_count"] = found->ignored.size();
  for (Json& name : result["names"])
    name = session.overview()["snapshots"][session.number_of(name)]["name"];
  return result;
}

Json waste_cards(const Asked& asked) {
  using report::format_size;
  Json result = command_result(asked.session, asked.query);
  result["headline"] = format_size(result["wasted_size"]) + " of " +
                       format_size(result["total_size"]) + " could be saved.";
  for (Json& row : result["waste"]) {
    row["headline"] = format_size(row["size"]) + " in " + row["kind"].get<std::string>() + ": " +
                      report::format_number(row["count"]) + " × " +
                      row_label(row["name"].get<std::string>());
    const Node example = asked.snapshot().node_at(NodeIndex{row["index"].get<std::uint32_t>()});
    row["example"] = example_row(asked.session, *asked.opened, example);
  }
  return result;
}

}  // namespace heapsnap::commands::explorer
