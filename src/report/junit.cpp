#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "report/outcomes.hpp"

namespace heapsnap::report {
namespace {

std::string xml_text(std::string_view text) {
  // XML forbids U+FFFE and U+FFFF even as references.
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kEscapes = {
      {{"&", "&amp;"},
       {"<", "&lt;"},
       {">", "&gt;"},
       {"\"", "&quot;"},
       {"\uFFFE", "\uFFFD"},
       {"\uFFFF", "\uFFFD"}}};
  std::string xml;
  while (!text.empty()) {
    const auto escape = std::ranges::find_if(
        kEscapes, [&](const auto& one) { return text.starts_with(one.first); });
    xml += escape == kEscapes.end() ? text.substr(0, 1) : escape->second;
    text.remove_prefix(escape == kEscapes.end() ? 1 : escape->first.size());
  }
  return xml;
}

std::string attribute(const std::string& name, const std::string& value) {
  return " " + name + "=\"" + xml_text(value) + '"';
}

std::string test_case(const std::string& command, const Outcome& outcome) {
  const std::string start = "    <testcase" + attribute("classname", "heapsnap." + command) +
                            attribute("name", outcome.name);
  if (outcome.status == Outcome::Status::passed) return start + " />\n";
  const std::string tag = outcome.status == Outcome::Status::failed ? "failure" : "skipped";
  return start + ">\n      <" + tag + attribute("message", outcome.headline) + ">" +
         xml_text(outcome.details) + "</" + tag + ">\n    </testcase>\n";
}

}  // namespace

std::string junit_of(const Outcomes& outcomes) {
  const auto count = [&](Outcome::Status status) {
    return std::to_string(std::ranges::count(outcomes.cases, status, &Outcome::status));
  };
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite" +
                    attribute("name", "heapsnap " + outcomes.command) +
                    attribute("tests", std::to_string(outcomes.cases.size())) +
                    attribute("failures", count(Outcome::Status::failed)) +
                    attribute("errors", "0") +
                    attribute("skipped", count(Outcome::Status::skipped)) + ">\n";
  for (const Outcome& outcome : outcomes.cases) xml += test_case(outcomes.command, outcome);
  return xml + "    <system-out>" + xml_text(outcomes.summary) +
         "</system-out>\n  </testsuite>\n</testsuites>\n";
}

}  // namespace heapsnap::report
