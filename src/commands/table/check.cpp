#include "base/text.hpp"
#include "commands/command.hpp"
#include "commands/outcome_files.hpp"
#include "heapsnap/error.hpp"
#include "report/budget_text.hpp"
#include "report/leak_fields.hpp"

namespace heapsnap::commands {
namespace {

std::vector<Budget> chosen_budgets(const Arguments& arguments) {
  std::vector<Budget> budgets;
  for (const std::string& text : arguments.texts("max_new")) {
    const std::size_t sign = text.rfind('=');
    const std::optional<std::uint64_t> limit = whole_number(text.substr(sign + 1));
    if (sign == 0 || sign == std::string::npos || !limit) {
      throw UsageError("--max-new: expected CLASS=N, such as Session=0, not " + json_quoted(text));
    }
    const auto same = std::ranges::find(budgets, text.substr(0, sign), &Budget::class_name);
    if (same == budgets.end()) {
      budgets.push_back({Budget::Kind::new_instances, *limit, text.substr(0, sign)});
    } else {
      same->limit = std::min(same->limit, *limit);
    }
  }
  if (const auto limit = arguments.count("max_growth"))
    budgets.push_back({Budget::Kind::growth, *limit});
  if (const auto limit = arguments.count("max_detached"))
    budgets.push_back({Budget::Kind::detached, *limit});
  if (budgets.empty()) throw UsageError("give a budget: --max-new, --max-growth or --max-detached");
  for (const Budget& budget : budgets) {
    if (!std::in_range<std::int64_t>(budget.limit))
      throw UsageError("a budget's limit is too large");
  }
  return budgets;
}

BudgetReport run_check(Call& call) {
  const std::vector<Budget> budgets = chosen_budgets(call.arguments);
  const std::vector<std::string> files = call.arguments.texts("files");
  const Snapshot before = call.inputs.open(files[0]);
  BudgetReport result = check_budgets(before, call.inputs.open(files[1]), budgets);
  for (const std::string& warning : result.warnings) call.host.warn(warning);
  if (call.arguments.flag("strict") && !result.warnings.empty()) {
    throw UsageError("a budget cannot be checked as given, and --strict makes that an error");
  }
  write_outcomes(call, report::budgets_outcomes(report::json_of(result)));
  if (std::ranges::any_of(result.results, &BudgetResult::is_broken))
    call.status = Status::leak_or_broken_budget;
  return result;
}

void print_check(const BudgetReport& result, const Call& /*call*/, const Printer& out) {
  out.block(report::budgets_text(report::json_of(result)));
}

}  // namespace

Command check_command() {
  return define(
      "Fail if a program gained more between two snapshots than its budgets allow.\n\n"
      "The exit status is 1 if a budget is broken, and the message shows what holds the excess.",
      {positional(Kind::input, "files", "A B", "the earlier snapshot and the later").times(2, 2),
       option(Kind::text, "max_new", "CLASS=N", "the most new instances of a class").repeated(),
       option(Kind::size, "max_growth", "SIZE",
              "the most that the heap may grow, such as 500kB or 2MiB"),
       option(Kind::count, "max_detached", "N", "the most detached DOM nodes to gain"),
       flag("strict", "exit with 2 if a budget gets a warning, as for a misspelt class").since(2),
       load_parameters(2), outcome_parameters()},
      run_check, print_check);
}

}  // namespace heapsnap::commands
