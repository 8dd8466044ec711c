#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "analysis/values/value_tree.hpp"
#include "commands/explorer/session.hpp"

namespace heapsnap::commands::explorer {

/// As the functions in heapsnap/values.hpp. One serves all of a snapshot's rows, from any thread,
/// since a new ObjectReader may have to scan the heap.
class ValueReader {
 public:
  explicit ValueReader(Snapshot snapshot) : snapshot_(std::move(snapshot)) {}

  Value value(const Node& node, const ValueLimits& limits) const {
    const std::lock_guard lock(mutex_);
    return build_value(reader_, node.index(), limits);
  }
  std::string preview(const Node& node) const {
    const std::lock_guard lock(mutex_);
    return preview_text(reader_, node.index());
  }
  std::string sample(const Node& node) const {
    const std::lock_guard lock(mutex_);
    return sample_text(reader_, node.index());
  }

 private:
  const Snapshot snapshot_;
  const Options options_{1};
  mutable std::mutex mutex_;
  mutable Task task_{options_};
  mutable ObjectReader reader_{snapshot_.heap(), task_};
};

inline std::shared_ptr<const ValueReader> value_reader(const Opened& opened) {
  return opened.results.get("values", [&] { return ValueReader(opened.snapshot); });
}

}  // namespace heapsnap::commands::explorer
