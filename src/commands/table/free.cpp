#include "analysis/release/remaining_holders.hpp"
#include "base/text.hpp"
#include "commands/command.hpp"
#include "commands/node_names.hpp"
#include "heapsnap/error.hpp"
#include "report/class_fields.hpp"
#include "report/format.hpp"
#include "report/inert_text.hpp"
#include "report/node_fields.hpp"

namespace heapsnap::commands {
namespace {

struct FreeStep {
  std::string release;  // as an argument names it
  std::string label;
  Freed freed{};
  std::string still_held_by{};
};

const Shape& shape_of(Tag<FreeStep>) {
  static const Shape shape = Fields<FreeStep>("FreeStep")
                                 .key("release", &FreeStep::release)
                                 .column("Release", &FreeStep::label)
                                 .all_of(&FreeStep::freed)
                                 .key("still_held_by", &FreeStep::still_held_by);
  return shape;
}

struct FreeAnswer {
  Freed total;
  std::vector<FreeStep> steps;
  std::optional<Node> node_to_free;
  std::optional<std::vector<report::ReferenceRow>> cut;
};

const Shape& shape_of(Tag<FreeAnswer>) {
  static const Shape shape = Fields<FreeAnswer>("FreeResult")
                                 .all_of(&FreeAnswer::total)
                                 .key("steps", &FreeAnswer::steps)
                                 .key("cut", &FreeAnswer::cut)
                                 .only_if(&FreeAnswer::node_to_free);
  return shape;
}

// So that it can be pasted after --cut.
std::string shell_word(const std::string& text) {
  const auto is_plain = [](char letter) {
    const char lower = static_cast<char>(letter | 0x20);
    return is_digit(letter) || (lower >= 'a' && lower <= 'z') ||
           std::string_view("_@%+=:,./-").find(letter) != std::string_view::npos;
  };
  if (std::ranges::all_of(text, is_plain)) return text;
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? "'\"'\"'" : std::string(1, letter);
  return word + "'";
}

FreeAnswer run_free(Call& call) {
  const Arguments& arguments = call.arguments;
  const std::optional<std::string> min_cut = arguments.text("min_cut");
  if ((arguments.text("targets") || arguments.text("cut")) == min_cut.has_value()) {
    throw UsageError("give either nodes, classes and --cut references to release, or --min-cut");
  }
  const Snapshot snapshot = call.inputs.open();
  FreeAnswer answer;
  std::vector<Release> releases;
  const auto add_reference = [&](const std::string& text, const Reference& reference) {
    releases.emplace_back(reference);
    answer.steps.push_back(
        {text, shell_word(text) + " in " + report::node_label(reference.source())});
  };
  for (const auto& [parameter, value] : arguments.given()) {
    if (parameter->name != "cut" && parameter->name != "targets") continue;
    const std::string text = value;
    if (parameter->name == "cut" || names_a_reference(text)) {
      add_reference(text, pick_reference(snapshot, text));
      continue;
    }
    releases.push_back(pick_release(snapshot, text));
    answer.steps.push_back({text, names_a_node(text) ? report::node_label(pick_node(snapshot, text))
                                                     : "every " + text});
  }
  if (min_cut) {
    answer.node_to_free = pick_node(snapshot, *min_cut);
    if (const std::optional<ReferenceList> cut = snapshot.minimum_cut(*answer.node_to_free)) {
      answer.cut = report::reference_rows(*cut, ReferenceList::End::source);
      for (const Reference& reference : *cut)
        add_reference("@" + std::to_string(reference.source().id()) + ":" + reference.name(),
                      reference);
    }
  }
  const FreeResult freed = snapshot.free(releases);
  answer.total = static_cast<const Freed&>(freed);
  Task task(snapshot.heap().options());
  std::vector<std::string> holders = remaining_holders(snapshot.heap(), task, releases);
  for (std::size_t step = 0; step < releases.size(); ++step) {
    const Freed& all = freed.steps[step];
    Freed& shown = answer.steps[step].freed;
    shown.freed_count = all.freed_count;
    shown.freed_size = all.freed_size;
    for (const std::size_t row : call.json_window().of(all.classes.size()))
      shown.classes.push_back(all.classes[row]);
    answer.steps[step].still_held_by = std::move(holders[step]);
  }
  return answer;
}

void print_free(const FreeAnswer& answer, const Call& /*call*/, const Printer& out) {
  if (answer.steps.empty()) {
    out.line(report::node_label(*answer.node_to_free) +
             (answer.cut
                  ? " is garbage already."
                  : " is held by references that a program cannot drop; see `heapsnap why`."));
    return;
  }
  out.line("That frees " + report::format_size(answer.total.freed_size) + " in " +
           with_commas(answer.total.freed_count) + " nodes.");
  for (const FreeStep& step : answer.steps) {
    if (step.still_held_by.empty()) continue;
    out.line(report::printable("What " + step.release + " points at is still held by " +
                               step.still_held_by));
  }
  out.section(answer.steps);
  out.section(answer.total.classes);
}

}  // namespace

Command free_command() {
  return define(
      "Show what would be collected if the program let go of something.\n\n"
      "Releases apply in the order given, and each is credited with what falls at that step. With "
      "--min-cut, the releases are the fewest references that free one node.",
      {file_parameters(),
       positional(Kind::text, "targets", "@ID|CLASS", "drop every reference to these").times(0),
       option(Kind::text, "cut", "@ID:EDGE", "drop one reference").repeated(),
       option(Kind::text, "min_cut", "@ID", "find the fewest references that free this"),
       paging_parameters()},
      run_free, print_free);
}

}  // namespace heapsnap::commands
