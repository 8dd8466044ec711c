#include "heapsnap/leaks.hpp"

#include <utility>

#include "common.hpp"
#include "heapsnap/budgets.hpp"
#include "report/leak_fields.hpp"

namespace heapsnap::python {
namespace {

py::object find_leaks_in_series(const Series& series, std::vector<std::string> ignore,
                                const SourceOptions& sources, bool values) {
  // A copy, since another thread may add to the series meanwhile.
  return plain([own = series, options = LeakOptions{std::move(ignore), {}, sources, values}] {
    return find_leaks(own, options);
  });
}

py::object find_leaks_in_paths(const std::vector<std::string>& paths,
                               std::vector<std::string> ignore, const SourceOptions& sources,
                               bool values, const Options& loading) {
  const LeakOptions options{std::move(ignore), {}, sources, values};
  return plain([&] { return find_leaks_in({paths.begin(), paths.end()}, options, loading); });
}

py::object check_budgets_for_python(
    const Snapshot& before, const Snapshot& after,
    const std::vector<std::pair<std::string, std::uint64_t>>& max_new,
    std::optional<std::uint64_t> max_growth, std::optional<std::uint64_t> max_detached) {
  std::vector<Budget> budgets;
  budgets.reserve(max_new.size() + 2);
  for (const auto& [name, limit] : max_new) {
    budgets.push_back({Budget::Kind::new_instances, limit, name});
  }
  if (max_growth) budgets.push_back({Budget::Kind::growth, *max_growth});
  if (max_detached) budgets.push_back({Budget::Kind::detached, *max_detached});
  return plain([&] { return check_budgets(before, after, budgets); });
}

void bind_leaks(py::module_ module) {
  module.def("find_leaks", &find_leaks_in_series);
  module.def("find_leaks_in", &find_leaks_in_paths);
  module.def("read_ignore_file", [](const std::string& path) {
    return without_gil([&] { return read_ignore_file(path); });
  });
  module.def("check_budgets", &check_budgets_for_python);
}

const Submodule leaks_submodule("leaks", bind_leaks);

}  // namespace
}  // namespace heapsnap::python
