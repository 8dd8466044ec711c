// Every command of the `heapsnap` program, as a call that takes and gives JSON. docs/commands.md
// lists them, with their parameters and keys.
//
// A Workspace keeps the snapshots that it has loaded, for later requests about the same files. It
// is safe to use from any thread. A Reply owns its text.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "heapsnap/export.hpp"
#include "heapsnap/options.hpp"

namespace heapsnap {

struct Reply {
  int exit_status = 0;  ///< 1 for a leak or a broken budget
  std::string json;     ///< what the command prints with --json
  std::string text;     ///< and without
  /// A JSON object with the full length of each list in `json` that `top` and `skip` page.
  std::string row_counts;
  std::vector<std::string> warnings;
};

class HEAPSNAP_API Workspace {
 public:
  static constexpr std::uint64_t kDefaultMemoryLimit = std::uint64_t{2} << 30;

  /// Keeps snapshots up to about `memory_limit` bytes, and drops the least recently used.
  explicit Workspace(std::uint64_t memory_limit = kDefaultMemoryLimit);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  /// Answers a request such as `{"command": "summary", "file": "a.heapsnapshot", "top": 5}`.
  /// With `"want": "json"` or `"text"`, the other form is left empty. The options hold for this
  /// call alone. What would end the program with status 2 is thrown.
  Reply run(std::string_view request, const Options& options = {}) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace heapsnap
