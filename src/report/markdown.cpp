#include <algorithm>
#include <string_view>

#include "report/outcomes.hpp"

namespace heapsnap::report {
namespace {

// Backticks that nothing in `text` can close.
std::string fence_for(std::string_view text, std::size_t least) {
  std::size_t run = 0;
  for (const char letter : text) {
    run = letter == '`' ? run + 1 : 0;
    least = std::max(least, run + 1);
  }
  return std::string(least, '`');
}

std::string status_title(Outcome::Status status) {
  if (status == Outcome::Status::passed) return "Passed";
  return status == Outcome::Status::failed ? "Failed" : "Skipped";
}

}  // namespace

std::string markdown_of(const Outcomes& outcomes) {
  std::string page = "## heapsnap " + outcomes.command + "\n\n" + outcomes.summary + "\n";
  for (const Outcome& outcome : outcomes.cases) {
    const std::string ticks = fence_for(outcome.headline, 1);
    page.append("\n**").append(status_title(outcome.status)).append(":** ");
    page.append(ticks).append(" ").append(outcome.headline).append(" ").append(ticks).append("\n");
    if (outcome.details.empty()) continue;
    const std::string fence = fence_for(outcome.details, 3);
    page.append("\n")
        .append(fence)
        .append("text\n")
        .append(outcome.details)
        .append("\n")
        .append(fence)
        .append("\n");
  }
  return page;
}

}  // namespace heapsnap::report
