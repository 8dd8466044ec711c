#include "report/leak_fields.hpp"

#include "report/call_fields.hpp"
#include "report/class_fields.hpp"
#include "report/path_fields.hpp"

namespace heapsnap::report {

const Shape& shape_of(Tag<Site>) {
  static const Shape shape = Fields<Site>("Site")
                                 .key("file", &Site::file)
                                 .key("short_name", &Site::short_name)
                                 .key("line", &Site::line)
                                 .key("column", &Site::column)
                                 .key("text", &Site::text)
                                 .key("before", &Site::before)
                                 .key("after", &Site::after)
                                 .key("reason", &Site::reason)
                                 .key("package", &Site::package)
                                 .key("package_version", &Site::package_version);
  return shape;
}

const Shape& shape_of(Tag<LeakCut>) {
  static const Shape shape = Fields<LeakCut>("LeakCut")
                                 .key("reference", &LeakCut::reference)
                                 .key("count", &LeakCut::count)
                                 .key("id", &LeakCut::id)
                                 .key("edge", &LeakCut::edge);
  return shape;
}

const Shape& shape_of(Tag<Leak>) {
  static const Shape shape =
      Fields<Leak>("Leak")
          .key("fingerprint", &Leak::fingerprint)
          .key("class", &Leak::class_name)
          .key("evidence", &Leak::evidence)
          .key("growth_count", &Leak::growth_count)
          .key("growth_size", &Leak::growth_size)
          .key("count_per_round", &Leak::count_per_round)
          .key("size_per_round", &Leak::size_per_round)
          .key("path", [](const Leak& leak) { return leak.path.text; })
          .key("reason", &Leak::reason)
          .key("location", &Leak::location)
          .key("script_name", &Leak::script_name)
          .key("steps", [](const Leak& leak) { return leak.path.steps; })
          .key("other_paths", &Leak::other_paths)
          .key("cuts", &Leak::cuts)
          .key("freed_count", &Leak::freed_count)
          .key("freed_size", &Leak::freed_size)
          .key("example_ids", &Leak::example_ids)
          .key("allocation_stack", &Leak::allocation_stack)
          .key("counts", &Leak::counts)
          .key("sizes", &Leak::sizes)
          .key("no_cut_reason", &Leak::no_cut_reason)
          .key("thread", &Leak::thread)
          .key("sites", &Leak::sites)
          .key("package", &Leak::package)
          .key("package_version", &Leak::package_version)
          .key("event", &Leak::event)
          .key("owner", &Leak::owner)
          .key("source_note", &Leak::source_note)
          .key("samples", &Leak::samples)
          .key("skipped_steps", [](const Leak& leak) { return leak.path.skipped_steps; });
  return shape;
}

const Shape& shape_of(Tag<LeakAccount>) {
  static const Shape shape = Fields<LeakAccount>("LeakAccount")
                                 .key("growth", &LeakAccount::growth)
                                 .key("leaks", &LeakAccount::leaks)
                                 .key("ignored", &LeakAccount::ignored)
                                 .key("engine", &LeakAccount::engine)
                                 .key("unexplained", &LeakAccount::unexplained);
  return shape;
}

const Shape& shape_of(Tag<LeakThread>) {
  static const Shape shape = Fields<LeakThread>("LeakThread")
                                 .key("name", &LeakThread::name)
                                 .key("verdict", &LeakThread::verdict)
                                 .key("snapshot_count", &LeakThread::snapshot_count)
                                 .key("account", &LeakThread::account);
  return shape;
}

const Shape& shape_of(Tag<LeftOut>) {
  static const Shape shape = Fields<LeftOut>("LeftOut")
                                 .key("kind", &LeftOut::kind)
                                 .key("name", &LeftOut::name)
                                 .key("reason", &LeftOut::reason);
  return shape;
}

const Shape& shape_of(Tag<LeakReport>) {
  using Row = LeakReport;
  static const Shape shape =
      Fields<Row>("LeakReport")
          .key("verdict", &Row::verdict)
          .rows("leaks", &Row::leaks)
          .rows("ignored", &Row::ignored)
          .key("matched_by", [](const Row& row) { return row.matched_by_id ? "id" : "structure"; })
          .key("names", &Row::names)
          .key("total_sizes", &Row::total_sizes)
          .key("outside_size_per_round", &Row::outside_size_per_round)
          .key("account", &Row::account)
          .key("threads", &Row::threads)
          .key("left_out", &Row::left_out)
          .key("warnings", &Row::warnings);
  return shape;
}

const Shape& shape_of(Tag<BudgetResult>) {
  using Row = BudgetResult;
  static const Shape shape =
      Fields<Row>("BudgetResult")
          .key("kind", [](const Row& row) { return row.budget.kind; })
          .key("class", [](const Row& row) { return row.budget.class_name; })
          .key("limit", [](const Row& row) { return row.budget.limit; })
          .key("actual", &Row::actual)
          .key("is_broken", &Row::is_broken)
          .key("path", [](const Row& row) { return row.path ? row.path->text : ""; });
  return shape;
}

const Shape& shape_of(Tag<BudgetReport>) {
  static const Shape shape = Fields<BudgetReport>("BudgetReport")
                                 .key("budgets", &BudgetReport::results)
                                 .key("violations",
                                      [](const BudgetReport& report) {
                                        std::vector<BudgetResult> broken = report.results;
                                        std::erase_if(broken, [](const BudgetResult& result) {
                                          return !result.is_broken;
                                        });
                                        return broken;
                                      })
                                 .key("warnings", &BudgetReport::warnings);
  return shape;
}

}  // namespace heapsnap::report
