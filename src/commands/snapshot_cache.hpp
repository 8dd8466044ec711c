#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <list>
#include <mutex>
#include <string>

#include "heapsnap/snapshot.hpp"

namespace heapsnap::commands {

/// The snapshots that were used last, within a bound on their memory. Safe from any thread.
class SnapshotCache {
 public:
  explicit SnapshotCache(std::uint64_t memory_limit) : memory_limit_(memory_limit) {}

  /// What `load` gave for this file, read in this `manner`, unless the file has changed since.
  Snapshot get(const std::filesystem::path& file, const std::string& manner,
               const std::function<Snapshot()>& load);

 private:
  struct Entry {
    std::string key;
    Snapshot snapshot;
    std::uint64_t size;
  };

  void keep(Entry entry);

  const std::uint64_t memory_limit_;
  std::mutex mutex_;
  std::list<Entry> entries_;  // the last used first
};

}  // namespace heapsnap::commands
