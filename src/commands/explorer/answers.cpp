#include "commands/explorer/answers.hpp"

#include <exception>
#include <map>
#include <new>
#include <string_view>
#include <vector>

#include "commands/explorer/command_queries.hpp"
#include "commands/explorer/findings.hpp"
#include "commands/explorer/group_lists.hpp"
#include "commands/explorer/node_lists.hpp"
#include "commands/explorer/panes.hpp"
#include "commands/explorer/summary_filters.hpp"
#include "commands/explorer/treemap.hpp"
#include "heapsnap/error.hpp"
#include "report/inert_text.hpp"

namespace heapsnap::commands::explorer {
namespace {

Json about_comparison(const Asked& asked) {
  const auto diff = asked.diff();
  return {{"reason", diff->reason()}, {"total_size_delta", diff->total_size_delta()}};
}

Json raw_answer(const Session& session, const Query& query) {
  static const std::map<std::string_view, Json (*)(const Asked&)> wholes = {
      {"heap", about_heap},       {"object", about_object},   {"value", about_value},
      {"holders", about_holders}, {"free", about_release},    {"comparison", about_comparison},
      {"filters", filter_menu},   {"treemap", treemap_tiles}, {"waste", waste_cards}};
  static const std::map<std::string_view, List (*)(const Asked&)> lists = {
      {"classes", list_classes},     {"instances", list_instances}, {"changes", list_changes},
      {"changed", list_changed},     {"members", list_members},     {"retainers", list_retainers},
      {"functions", list_functions}, {"lookup", list_lookup},       {"owner_rows", list_owners},
      {"owned", list_owned}};
  const std::string kind = query.text("kind");
  if (kind == "overview") return session.overview();
  if (kind == "leaks") return leak_cards(session);
  if (wholes.contains(kind)) return wholes.at(kind)({session, query});
  if (lists.contains(kind)) return page_of(lists.at(kind)({session, query}), query);
  return command_result(session, query);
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
  return made_inert(raw_answer(session, query));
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
