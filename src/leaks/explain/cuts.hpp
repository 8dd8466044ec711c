#pragma once

#include <cstddef>
#include <optional>

#include "leaks/census/last_snapshot.hpp"
#include "leaks/explain/describe.hpp"
#include "leaks/explain/ways_in.hpp"

namespace heapsnap::leaks {

/// Finds the references that must go for a finding's objects to be freed, and what that frees.
/// Each try costs a pass over the graph, so the cuts of later findings are not tried.
class Cutter {
 public:
  Cutter(const LastSnapshot& last, Task& task) : last_(last), task_(task) {}

  void cut(Draft& draft);

 private:
  static constexpr std::size_t kMostPasses = 16;

  const LastSnapshot& last_;
  Task& task_;
  std::optional<WayFinder> ways_;  // made for the first finding
  std::size_t passes_left_ = kMostPasses;
};

}  // namespace heapsnap::leaks
