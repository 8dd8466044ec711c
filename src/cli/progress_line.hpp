#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <utility>

#include "heapsnap/snapshot.hpp"

namespace heapsnap::cli {

/// A line on a terminal that appears once a call has lasted a moment, and is gone when it ends.
class ProgressLine {
 public:
  explicit ProgressLine(TextSink terminal) : terminal_(std::move(terminal)) {}

  void show(const Progress& progress);

 private:
  void draw(std::string line);

  TextSink terminal_;
  std::optional<std::chrono::steady_clock::time_point> start_;
  std::string shown_;
};

}  // namespace heapsnap::cli
