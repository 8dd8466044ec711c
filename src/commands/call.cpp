#include "commands/call.hpp"

#include <map>
#include <vector>

#include "heapsnap/error.hpp"
#include "io/atomic_file.hpp"
#include "report/printer.hpp"

namespace heapsnap::commands {

Parameters paging_parameters() {
  return {option(Kind::count, "top", "N", "rows to show (default: 25, or all in JSON)"),
          option(Kind::count, "skip", "N", "rows to pass over first").since(2)};
}

Call::Call(const Arguments& given, const Host& by) : arguments(given), host(by), inputs(given, by) {
  arguments.check_counts();
  std::map<std::string, const Parameter*> writers;
  for (const auto& [parameter, value] : arguments.given()) {
    if (parameter->kind != Kind::output || value == "-") continue;
    check_output(value.get<std::string>(), parameter->output_kind);
    if (const Parameter* first = writers.emplace(value.get<std::string>(), parameter).first->second;
        first != parameter) {
      throw UsageError(first->label() + " and " + parameter->label() + " need a file each");
    }
  }
}

report::Window Call::json_window() const {
  return {arguments.count("skip").value_or(0),
          arguments.count("top").value_or(report::Window{}.top)};
}

report::Window Call::text_window() const {
  report::Window window = json_window();
  if (!arguments.count("top")) window.top = report::Printer::kDefaultRows;
  return window;
}

void Call::check_output(const std::filesystem::path& output, OutputKind kind) const {
  std::vector<std::filesystem::path> files;
  for (const auto& [parameter, value] : arguments.given()) {
    std::error_code ignored;
    if (parameter->kind != Kind::input) continue;
    std::filesystem::path file = InputName::parse(value).system_path();
    if (!is_directory(file, ignored)) files.push_back(std::move(file));
  }
  heapsnap::check_output(output, files, arguments.flag("force"), kind);
}

const PythonHost& Call::python(std::string_view job, std::string_view extra) const {
  if (host.python == nullptr) {
    const std::string extras = extra.empty() ? "" : "[" + std::string(extra) + "]";
    throw UsageError(std::string(job) +
                     " needs heapsnap's Python package: in a checkout, run `pip install '." +
                     extras + "'`");
  }
  if (!extra.empty()) host.python->require(extra);
  return *host.python;
}

void write_file(const std::filesystem::path& path, std::string_view content) {
  AtomicFile file(path);
  file.write(content);
  file.commit();
}

}  // namespace heapsnap::commands
