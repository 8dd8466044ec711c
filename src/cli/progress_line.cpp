#include "cli/progress_line.hpp"

#include "report/format.hpp"

namespace heapsnap::cli {

void ProgressLine::show(const Progress& progress) {
  constexpr std::chrono::milliseconds kDelay{400};
  if (progress.finished) {
    start_.reset();
    return draw("");
  }
  const auto now = std::chrono::steady_clock::now();
  if (!start_) start_ = now;
  if (now - *start_ < kDelay) return;
  const std::string share =
      progress.total == 0 ? "" : " " + report::format_share(progress.done, progress.total);
  const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(now - *start_).count();
  draw(std::string(progress.phase) + share + ", " + std::to_string(seconds) + " s");
}

void ProgressLine::draw(std::string line) {
  if (line == shown_) return;
  terminal_("\r" + std::string(shown_.size(), ' ') + "\r" + line);
  shown_ = std::move(line);
}

}  // namespace heapsnap::cli
