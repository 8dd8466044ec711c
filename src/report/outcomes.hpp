// Findings as JUnit XML and Markdown, for a CI service to show.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace heapsnap::report {

/// One test case. Its texts are printable already.
struct Outcome {
  enum class Status : std::uint8_t { passed, failed, skipped };

  std::string name;  ///< the same from run to run
  Status status = Status::passed;
  std::string headline;
  std::string details{};
  std::string place{};  ///< such as "src/cache.js:12"
  std::string code{};   ///< that line
  std::string package{};
};

struct Outcomes {
  std::string command;
  std::string summary;
  std::vector<Outcome> cases{};
};

std::string junit_of(const Outcomes& outcomes);
std::string markdown_of(const Outcomes& outcomes);

}  // namespace heapsnap::report
