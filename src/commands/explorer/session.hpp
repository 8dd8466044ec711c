// The snapshots that one explorer shows, and what has been worked out about them.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <future>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "commands/explorer/recent.hpp"
#include "heapsnap/diff.hpp"
#include "heapsnap/leaks.hpp"
#include "heapsnap/series.hpp"
#include "heapsnap/timeline.hpp"
#include "leaks/series/records.hpp"
#include "report/json.hpp"

namespace heapsnap::commands::explorer {

/// A snapshot, with its recent results.
struct Opened {
  static constexpr std::size_t kResults = 128;

  std::size_t number;
  Snapshot snapshot;
  Timeline timeline{snapshot};
  Recent results{kResults};
};

struct SessionOptions {
  /// Whether the snapshots are redacted copies, whose values are not worth showing.
  bool hides_values = false;
  /// Whether the page gets lines of the program's source.
  bool shows_source = true;
  SourceOptions sources{};
  /// With `hides_values`, gives a snapshot as it was, whose copies of scripts vouch for the files.
  SnapshotLoader load_whole{};
  /// A series with more, which is a few gigabytes, has its snapshots read again as they are needed.
  std::uint64_t edges_in_memory = 120'000'000;
};

/// Safe from any thread, if its loader is.
class Session {
 public:
  /// Reads every snapshot once, so that a bad file fails here.
  Session(const Series& series, SnapshotLoader load, const SessionOptions& options = {});
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() { is_closing_ = true; }

  const SessionOptions& options() const { return options_; }
  std::size_t size() const { return size_; }
  /// The last snapshot's name.
  std::string title() const;
  /// Each snapshot's name, time and size, and the series' warnings.
  const report::Json& overview() const { return overview_; }

  /// Throws NotFoundError if there is no such snapshot.
  std::shared_ptr<const Opened> open(std::size_t number) const;
  /// The last of the snapshots that have this name.
  std::size_t number_of(const std::string& name) const { return numbers_.at(name); }
  bool is_open(std::size_t number) const { return opened_.contains(std::to_string(number)); }
  std::shared_ptr<const Diff> diff(std::size_t before, std::size_t after) const;
  std::shared_ptr<const LeakReport> leaks() const;

  /// Builds in the background the indexes that a first click would have to wait for.
  void warm_up(std::size_t number) const;

 private:
  std::size_t size_;
  SnapshotLoader load_;
  SessionOptions options_;
  report::Json overview_;
  std::vector<leaks::CaptureRecord> records_;
  std::map<std::string, std::size_t> numbers_;
  Recent opened_;
  Recent diffs_;
  Recent leaks_{1};
  std::atomic<bool> is_closing_ = false;
  mutable std::mutex warming_mutex_;
  mutable std::map<std::size_t, std::future<void>> warming_;  // last, so it is waited for first
};

}  // namespace heapsnap::commands::explorer
