#include "commands/snapshot_cache.hpp"

#include <algorithm>
#include <optional>
#include <system_error>
#include <utility>

namespace heapsnap::commands {
namespace {

// Tells one content of a regular file from another. A pipe has none.
std::optional<std::string> file_stamp(const std::filesystem::path& file) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error) return std::nullopt;
  const auto time = std::filesystem::last_write_time(file, error).time_since_epoch().count();
  return std::filesystem::absolute(file, error).string() + '\0' + std::to_string(size) + " " +
         std::to_string(static_cast<std::int64_t>(time));
}

// With its strings, and with every analysis done.
std::uint64_t estimated_memory(const Snapshot& snapshot) {
  return std::uint64_t{snapshot.node_count()} * 120 + std::uint64_t{snapshot.edge_count()} * 16;
}

}  // namespace

Snapshot SnapshotCache::get(const std::filesystem::path& file, const std::string& manner,
                            const std::function<Snapshot()>& load) {
  const std::optional<std::string> stamp = file_stamp(file);
  if (!stamp) return load();
  const std::string key = *stamp + " " + manner;
  {
    const std::lock_guard lock(mutex_);
    if (const auto found = std::ranges::find(entries_, key, &Entry::key); found != entries_.end()) {
      entries_.splice(entries_.begin(), entries_, found);
      return found->snapshot;
    }
  }
  Snapshot snapshot = load();
  // The callbacks of the call that loaded it may not outlive that call.
  keep({key, snapshot.with_options({}), estimated_memory(snapshot)});
  return snapshot;
}

void SnapshotCache::keep(Entry entry) {
  if (entry.size > memory_limit_) return;
  const std::lock_guard lock(mutex_);
  entries_.push_front(std::move(entry));
  std::uint64_t size = 0;
  entries_.remove_if([&](const Entry& kept) { return (size += kept.size) > memory_limit_; });
}

}  // namespace heapsnap::commands
