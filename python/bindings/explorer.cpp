// The explorer's back end, for the notebook widget.
#include <memory>

#include "commands/explorer/answers.hpp"
#include "commands/explorer/page.hpp"
#include "commands/explorer/web_files.hpp"
#include "common.hpp"

namespace heapsnap::python {
namespace {

void bind_explorer(py::module_ module) {
  namespace explorer = commands::explorer;
  py::class_<explorer::Session>(module, "Session")
      .def(py::init([](const Series& series, const SourceOptions& sources) {
        return without_gil([&] {
          return std::make_unique<explorer::Session>(
              series, [series](std::size_t number) { return series.load(number); },
              explorer::SessionOptions{.sources = sources});
        });
      }))
      .def(
          "reply",
          [](const explorer::Session& session, const std::string& query) {
            return explorer::reply(session, report::parse_json(query, "the query"));
          },
          ReleaseGil());
  module.def("page", [] { return explorer::page_html("", "notebook"); });
  module.def("widget_script", [] { return explorer::web_files().at("widget.js"); });
}

const Submodule explorer_submodule("explorer", bind_explorer);

}  // namespace
}  // namespace heapsnap::python
