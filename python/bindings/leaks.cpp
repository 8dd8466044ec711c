#include "heapsnap/leaks.hpp"

#include <utility>

#include "common.hpp"
#include "heapsnap/budgets.hpp"
#include "report/leak_fields.hpp"

namespace heapsnap::python {
namespace {

py::object find_leaks_for_python(std::size_t count, const py::function& load,
                                 std::vector<std::string> ignore,
                                 std::vector<std::uint64_t> process_sizes) {
  const SnapshotLoader loader = [&](std::size_t position) {
    const py::gil_scoped_acquire gil;
    return load(position).cast<Snapshot>();
  };
  const LeakOptions options{std::move(ignore), std::move(process_sizes)};
  return plain([&] { return find_leaks(count, loader, options); });
}

py::dict check_budgets_for_python(const Snapshot& before, const Snapshot& after,
                                  const std::vector<std::pair<std::string, std::uint64_t>>& max_new,
                                  std::optional<std::uint64_t> max_growth,
                                  std::optional<std::uint64_t> max_detached) {
  std::vector<Budget> budgets;
  budgets.reserve(max_new.size() + 2);
  for (const auto& [name, limit] : max_new) {
    budgets.push_back({Budget::Kind::new_instances, limit, name});
  }
  if (max_growth) budgets.push_back({Budget::Kind::growth, *max_growth});
  if (max_detached) budgets.push_back({Budget::Kind::detached, *max_detached});
  const BudgetReport report = without_gil([&] { return check_budgets(before, after, budgets); });
  py::dict values = plain([&]() -> auto& { return report; });
  values["warnings"] = plain([&] { return report.warnings; });
  return values;
}

void bind_leaks(py::module_ module) {
  module.def("find_leaks", &find_leaks_for_python);
  module.def("check_budgets", &check_budgets_for_python);
}

const Submodule leaks_submodule("leaks", bind_leaks);

}  // namespace
}  // namespace heapsnap::python
