#include "report/budget_text.hpp"

#include "report/format.hpp"
#include "report/inert_text.hpp"

namespace heapsnap::report {

std::string budget_title(const Json& result) {
  if (result.at("kind") == "growth") return "heap growth";
  if (result.at("kind") == "detached") return "new detached DOM nodes";
  return "new " + printable(result.at("class").get<std::string>(), 80);
}

std::string budget_headline(const Json& result) {
  const auto figure = [&](const Json& value) {
    if (result.at("kind") != "growth") return format_number(value);
    const bool look_alike = format_size(result.at("actual")) == format_size(result.at("limit"));
    return look_alike ? format_number(value) + " B" : format_size(value);
  };
  return budget_title(result) + ": " + figure(result.at("actual")) +
         (result.at("is_broken") ? ", over" : ", within") + " the limit of " +
         figure(result.at("limit"));
}

std::string budget_text(const Json& result) {
  const std::string path = result.at("path");
  return budget_headline(result) + (path.empty() ? "" : "\n  held by " + printable(path));
}

std::string budgets_headline(const Json& report) {
  return "Budgets broken: " + std::to_string(report.at("violations").size()) + " of " +
         std::to_string(report.at("budgets").size()) + ".";
}

std::string budgets_text(const Json& report) {
  return budgets_headline(report) + "\n\n" + joined(report.at("budgets"), "\n", budget_text);
}

Outcomes budgets_outcomes(const Json& report) {
  Outcomes outcomes{"check", budgets_headline(report)};
  for (const Json& result : report.at("budgets")) {
    Outcome outcome{budget_title(result), Outcome::Status::passed, budget_headline(result)};
    if (result.at("is_broken")) {
      outcome.status = Outcome::Status::failed;
      outcome.details = budget_text(result);
    }
    outcomes.cases.push_back(std::move(outcome));
  }
  return outcomes;
}

}  // namespace heapsnap::report
