// Figures and results as people read them. A result comes as its JSON, since it may be a stored
// one.
#include "base/utf8.hpp"
#include "common.hpp"
#include "report/budget_text.hpp"
#include "report/call_fields.hpp"
#include "report/format.hpp"
#include "report/grid.hpp"
#include "report/inert_text.hpp"
#include "report/leak_text.hpp"
#include "report/waste_fields.hpp"

namespace heapsnap::python {
namespace {

template <auto kWords>
auto words_of(const std::string& result) {
  return kWords(report::Json::parse(result));
}

void bind_wording(py::module_ module) {
  module.def("valid_text", &valid_utf8);
  module.def("printable", [](std::string_view text, std::optional<std::size_t> limit) {
    return report::printable(text, limit.value_or(std::string::npos));
  });
  module.def("spreadsheet_text", &report::spreadsheet_text);
  module.def("format_grid", &report::format_grid);
  module.def("and_more", &report::and_more);
  module.def("format_size", &report::format_size);
  module.def("format_growth", &report::format_growth);
  module.def("parse_size", &report::parse_size);
  module.def("format_distance", [](std::optional<Distance> distance) {
    return report::format_distance(distance.value_or(kUnreachable));
  });
  module.def("format_source", [](std::string_view script_name, std::uint32_t script_id,
                                 std::uint32_t line, std::uint32_t column) {
    return report::format_source(Location{script_id, line, column}, script_name);
  });
  module.def("frame_source", [](const std::string& frame) {
    return report::format_source(report::frame_from(report::Json::parse(frame)));
  });
  module.def("frame_label", [](const std::string& frame) {
    return report::frame_label(report::frame_from(report::Json::parse(frame)));
  });

  module.def("waste_headline", &report::waste_headline);
  module.def("cut_text", &words_of<report::cut_text>);
  module.def("leak_headline", &words_of<report::leak_headline>);
  module.def("leak_text", &words_of<report::leak_text>);
  module.def("verdict_headline", &words_of<report::verdict_headline>);
  module.def("verdict_notes", &words_of<report::verdict_notes>);
  module.def("verdict_text", [](const std::string& result, std::size_t top) {
    return report::verdict_text(report::Json::parse(result), {.top = top});
  });
  module.def("budget_title", &words_of<report::budget_title>);
  module.def("budget_headline", &words_of<report::budget_headline>);
  module.def("budget_text", &words_of<report::budget_text>);
  module.def("budgets_headline", &words_of<report::budgets_headline>);
  module.def("budgets_text", &words_of<report::budgets_text>);
}

const Submodule wording_submodule("wording", bind_wording);

}  // namespace
}  // namespace heapsnap::python
