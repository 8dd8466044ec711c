#include "commands/outcome_files.hpp"

namespace heapsnap::commands {

Parameters outcome_parameters() {
  return {option(Kind::output, "junit", "FILE", "also write JUnit XML"),
          option(Kind::output, "markdown", "FILE", "also write Markdown")};
}

void write_outcomes(const Call& call, const report::Outcomes& outcomes) {
  if (const auto path = call.arguments.text("junit")) write_file(*path, junit_of(outcomes));
  if (const auto path = call.arguments.text("markdown")) write_file(*path, markdown_of(outcomes));
}

}  // namespace heapsnap::commands
