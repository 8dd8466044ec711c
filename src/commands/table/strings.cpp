#include "commands/command.hpp"
#include "report/waste_fields.hpp"

namespace heapsnap::commands {
namespace {

StringWaste run_strings(Call& call) { return call.inputs.open().strings(); }

void print_strings(const StringWaste& waste, const Call& /*call*/, const Printer& out) {
  out.table(waste.duplicates);
  const auto is_uncertain = [&](std::size_t row) { return !waste.duplicates[row].certain; };
  if (std::ranges::any_of(out.window().of(waste.duplicates.size()), is_uncertain)) {
    out.line("? The file has only the start of these, so they may differ further on.");
  }
  out.section(waste.sliced);
  if (waste.sliced.empty()) out.block("\nNo big string is kept only by slices.");
}

}  // namespace

Command strings_command() {
  return define("List duplicate strings, and big strings that only slices of them keep alive.",
                {file_parameters(2), paging_parameters()}, run_strings, print_strings);
}

}  // namespace heapsnap::commands
