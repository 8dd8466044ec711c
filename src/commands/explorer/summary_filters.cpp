#include "commands/explorer/summary_filters.hpp"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "commands/filters.hpp"
#include "commands/node_names.hpp"
#include "heapsnap/error.hpp"
#include "report/format.hpp"

namespace heapsnap::commands::explorer {
namespace {

constexpr report::Window kShownContexts{0, 50};

std::uint64_t id_in_filter(std::string_view text) {
  const std::optional<std::uint64_t> id = whole_number(text);
  if (!id) throw UsageError("this query's \"only\" has an id that is not a number");
  return *id;
}

Json menu_choice(const std::string& only, const std::string& label) {
  return {{"only", only}, {"label", label}};
}

// An id tells an object's age only as far back as the snapshots have the same ids, in order.
Json age_choices(const Json& snapshots, std::size_t last) {
  const auto last_id = [&](std::size_t at) { return snapshots[at]["last_id"].get<std::string>(); };
  const auto title = [](std::size_t at) { return std::to_string(at + 1); };
  const auto pair = [&](std::size_t at) {
    return "snapshots " + title(at - 1) + " and " + title(at);
  };
  Json choices = Json::array();
  std::size_t first = last;
  for (; first > 0; --first) {
    if (const Json& reason = snapshots[first]["unrelated"]; !reason.is_null()) {
      choices.push_back(
          {{"label", "The ids of " + pair(first) + " are unrelated"}, {"reason", reason}});
      break;
    }
    if (id_in_filter(last_id(first)) < id_in_filter(last_id(first - 1))) {
      choices.push_back({{"label", "The ids of " + pair(first) + " run backwards"},
                         {"reason", "Give the files oldest first."}});
      break;
    }
  }
  if (first == last) return choices;
  choices.push_back(
      menu_choice("ids:0-" + last_id(first), "Allocated before snapshot " + title(first)));
  for (std::size_t at = first + 1; at <= last; ++at) {
    choices.push_back(
        menu_choice("ids:" + last_id(at - 1) + "-" + last_id(at), "Allocated between " + pair(at)));
  }
  return choices;
}

Json holder_choices() {
  return {menu_choice("detached_dom", "Retained by detached DOM nodes"),
          menu_choice("console", "Retained by the DevTools console"),
          menu_choice("event_handlers", "Retained by event handlers"),
          menu_choice("contexts", "Retained by contexts"),
          menu_choice("duplicated_strings", "Duplicated strings"),
          menu_choice("shared_native_context", "Shared by native contexts"),
          menu_choice("no_native_context", "In no native context")};
}

Json context_choices(const Opened& opened) {
  Json choices = Json::array();
  for (const Json& row : context_rows(opened)) {
    choices.push_back(menu_choice(
        "context:" + row["id"].get<std::string>(),
        row["label"].get<std::string>() + " (" + report::format_size(row["size"]) + ")"));
  }
  return choices;
}

}  // namespace

Json context_rows(const Opened& opened) {
  return *opened.results.get("contexts", [&] {
    const std::vector<NativeContext> all = opened.snapshot.native_contexts();
    Json rows = Json::array();
    for (const std::size_t at : kShownContexts.of(all.size())) {
      rows.push_back({{"id", std::to_string(all[at].node.id())},
                      {"label", row_label(all[at].node.name())},
                      {"size", all[at].size}});
    }
    return rows;
  });
}

Json filter_menu(const Asked& asked) {
  Json groups = Json::array();
  const auto add = [&](const char* label, Json choices) {
    if (!choices.empty()) groups.push_back({{"label", label}, {"choices", std::move(choices)}});
  };
  add("By age", age_choices(asked.session.overview()["snapshots"], asked.opened->number));
  add("By holder", holder_choices());
  add("By native context", context_choices(*asked.opened));
  return {{"groups", std::move(groups)}};
}

// `only` is "context:ID", "ids:MIN-MAX" or a choice of --only, in which "_" may stand for "-".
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

}  // namespace heapsnap::commands::explorer
