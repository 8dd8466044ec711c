#include "commands/filters.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "commands/node_names.hpp"
#include "heapsnap/error.hpp"

namespace heapsnap::commands {
namespace {

template <class Value>
struct Choice {
  Value value;
  std::string_view name;
  std::string_view alias;
};

// The aliases are DevTools' names.
constexpr std::array<Choice<Subset>, 7> kSubsets = {{
    {Subset::detached_dom, "detached-dom", "objectsRetainedByDetachedDomNodes"},
    {Subset::console, "console", "objectsRetainedByConsole"},
    {Subset::event_handlers, "event-handlers", "objectsRetainedByEventHandlers"},
    {Subset::contexts, "contexts", "objectsRetainedByContexts"},
    {Subset::duplicated_strings, "duplicated-strings", "duplicatedStrings"},
    {Subset::shared_native_context, "shared-native-context", "sharedNativeContext"},
    {Subset::no_native_context, "no-native-context", "noNativeContext"},
}};

// The aliases are the keys in JSON.
constexpr std::array<Choice<SortKey>, 6> kSortKeys = {{
    {SortKey::retained_size, "retained", "retained_size"},
    {SortKey::shallow_size, "shallow", "shallow_size"},
    {SortKey::count, "count", "count"},
    {SortKey::distance, "distance", "distance"},
    {SortKey::name, "name", "name"},
    {SortKey::id, "id", "id"},
}};

Parameter with_choices(Parameter parameter, const auto& choices) {
  for (const auto& choice : choices) {
    parameter.choices.push_back(choice.name);
    parameter.aliases.emplace_back(choice.alias, choice.name);
  }
  return parameter;
}

auto choice_named(const auto& choices, std::string_view name) {
  for (const auto& choice : choices) {
    if (choice.name == name) return choice.value;
  }
  throw UsageError("there is no choice " + json_quoted(name));
}

std::optional<std::uint64_t> id_bound(Call& call, std::string_view name) {
  const std::optional<std::string> text = call.arguments.text(name);
  if (!text) return std::nullopt;
  const auto id = text->starts_with('@') ? whole_number(text->substr(1)) : std::nullopt;
  return id ? *id : call.inputs.open(*text).last_id();
}

}  // namespace

Parameters filter_parameters() {
  return {
      with_choices(
          option(Kind::text, "only", "KIND",
                 "one of DevTools' filters; the first four pass what is retained by that alone"),
          kSubsets),
      option(Kind::text, "native_context", "@ID",
             "what belongs to one frame (see `heapsnap contexts`)"),
      option(Kind::input, "after", "FILE|@ID",
             "what was allocated after that snapshot, or that id"),
      option(Kind::input, "until", "FILE|@ID",
             "what was allocated up to that snapshot, or that id")};
}

NodeFilter chosen_filter(Call& call, const Snapshot& snapshot) {
  NodeFilter filter{.min_id = id_bound(call, "after"), .max_id = id_bound(call, "until")};
  if (const auto only = call.arguments.text("only")) filter.only = subset_named(*only);
  if (const std::string context = call.arguments.text("native_context").value_or("");
      !context.empty()) {
    filter.native_context = pick_node(snapshot, context).index();
  }
  return filter;
}

Subset subset_named(std::string_view name) { return choice_named(kSubsets, name); }

Parameter sort_parameter() {
  return with_choices(
      option(Kind::text, "sort", "KEY", "the order of the rows (default: retained)"), kSortKeys);
}

SortKey chosen_sort(const Call& call) {
  return choice_named(kSortKeys, call.arguments.text("sort").value_or("retained"));
}

Parameter class_filter_parameter() {
  return option(Kind::text, "filter", "TEXT", "only classes with TEXT in their name");
}

SummaryOptions chosen_classes(const Call& call) {
  return {call.arguments.text("filter").value_or(""), chosen_sort(call)};
}

}  // namespace heapsnap::commands
