#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "commands/command.hpp"
#include "commands/outcome_files.hpp"
#include "commands/source_options.hpp"
#include "leaks/series/files.hpp"
#include "report/leak_fields.hpp"
#include "report/leak_text.hpp"

namespace heapsnap::commands {
namespace {

LeakReport run_leaks(Call& call) {
  LeakOptions options{.ignore = call.arguments.texts("ignore"),
                      .sources = chosen_sources(call.arguments),
                      .values = call.arguments.flag("values")};
  for (const std::string& file : call.arguments.texts("ignore_file")) {
    for (std::string& rule : read_ignore_file(file)) options.ignore.push_back(std::move(rule));
  }
  LeakReport result = leaks::search_files(
      call.arguments.texts("files"),
      {[&](const std::vector<std::string>& files) { return call.inputs.series(files); },
       [&](const Series& series, std::size_t position) {
         return call.inputs.load(series, position);
       }},
      options);
  for (const std::string& warning : result.warnings) call.inputs.warn(warning);
  write_outcomes(call, report::verdict_outcomes(report::json_of(result)));
  if (result.verdict == Verdict::leak) call.status = Status::leak_or_broken_budget;
  return result;
}

void print_leaks(const LeakReport& result, const Call& /*call*/, const Printer& out) {
  out.block(report::verdict_text(report::json_of(result), out.window()));
}

}  // namespace

Command leaks_command() {
  return define(
      "Name what leaks, who holds it, how fast it grows and which line adds to it.\n\n"
      "Give snapshots of one program, oldest first, with a round of like work between each two. "
      "Three or more give a verdict, and exit status 1 for a leak. Two give growth by holder, and "
      "one gives suspects. A folder stands for the snapshots in it, oldest first; one with a "
      "subfolder for each thread gets a verdict for each.",
      {positional(Kind::input, "files", "FILE", "a snapshot, trace or folder").repeated(),
       option(Kind::text, "ignore", "RULE",
              "a fingerprint, or words in a class or path, where * is any text")
           .repeated(),
       option(Kind::input, "ignore_file", "FILE", "a file of such rules, one a line").repeated(),
       flag("values", "show a few of each leak's keys and values, which may be private").since(2),
       source_parameters(), load_parameters(2), paging_parameters(), outcome_parameters()},
      run_leaks, print_leaks);
}

}  // namespace heapsnap::commands
