#include <algorithm>

#include "base/text.hpp"
#include "commands/command.hpp"
#include "report/format.hpp"
#include "report/inert_text.hpp"
#include "report/waste_fields.hpp"

namespace heapsnap::commands {
namespace {

Waste run_waste(Call& call) {
  constexpr std::size_t kUsualLimit = 1000;
  const Snapshot snapshot = call.inputs.open();
  const report::Window window = call.text_window();
  const std::size_t most = snapshot.graph().node_count();
  WasteOptions options;
  options.min_size = call.arguments.count("min_size").value_or(options.min_size);
  options.limit = std::max(kUsualLimit, std::min(window.skip, most) + std::min(window.top, most));
  return find_waste(snapshot, options);
}

void print_waste(const Waste& waste, const Call& /*call*/, const Printer& out) {
  constexpr std::size_t kLongestPart = 300;
  out.line(report::waste_headline(waste.wasted_size, waste.total_size));
  bool has_doubts = false;
  for (const std::size_t position : out.window().of(waste.rows.size())) {
    const WasteRow& row = waste.rows[position];
    has_doubts |= !row.certain;
    out.line();
    out.line(report::format_size(row.size) + (row.certain ? "" : "?") + "  " +
             std::string(to_string(row.kind)) + ": " + with_commas(row.count) + " x " +
             report::printable(row.name, kLongestPart) + ", such as @" + std::to_string(row.id));
    out.line("  Held by  " + report::printable(row.path, kLongestPart));
    out.line("  Owner    " + report::printable(row.owner, kLongestPart));
    out.line("  " + row.advice);
  }
  if (const std::size_t left_out = out.window().left_out(waste.rows.size()))
    out.block("\n" + report::and_more(left_out));
  if (has_doubts || !waste.notes.empty()) out.line();
  if (has_doubts) out.line("? This saving rests on something that the file does not record.");
  for (const std::string& note : waste.notes) out.line(note);
}

}  // namespace

Command waste_command() {
  return define(
      "Rank the memory that could be saved without changing behaviour.\n\n"
      "It looks for duplicate strings and objects, sliced strings, empty collections, sparse "
      "arrays, dictionary objects, unused captures, duplicate packages and source text. No byte is "
      "counted twice. It lists up to 1,000 rows, unless --top asks for more.",
      {file_parameters(),
       option(Kind::size, "min_size", "SIZE", "the least that a row must save (default: 1kB)"),
       paging_parameters()},
      run_waste, print_waste);
}

}  // namespace heapsnap::commands
