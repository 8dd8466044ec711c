// The command line. The native program and Python's `heapsnap` both run this.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "commands/host.hpp"

namespace heapsnap::cli {

inline constexpr int kFailed = 2;
inline constexpr int kInterrupted = 130;
inline constexpr int kBrokenPipe = 141;

/// The process's streams. Writing to them throws std::system_error, and may throw Cancelled.
struct Console {
  TextSink out;
  TextSink err;
  bool err_is_terminal = false;
  std::function<bool()> is_interrupted;
};

/// `words` follow the program's name. Gives the exit status: only this turns errors into messages.
int run(const std::vector<std::string>& words, const Console& console, commands::Host host);

}  // namespace heapsnap::cli
