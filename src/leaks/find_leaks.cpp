#include "heapsnap/leaks.hpp"
#include "leaks/series/files.hpp"
#include "leaks/series/ordered_search.hpp"

namespace heapsnap {

std::string_view to_string(Evidence evidence) {
  constexpr std::string_view kNames[] = {"suspect", "growth", "moderate", "strong"};
  return kNames[raw(evidence)];
}

std::string_view to_string(Verdict verdict) {
  constexpr std::string_view kNames[] = {"undecided", "no leak", "leak"};
  return kNames[raw(verdict)];
}

LeakReport find_leaks(std::size_t count, const SnapshotLoader& load, const LeakOptions& options) {
  return leaks::search_in_order({load, std::vector<leaks::CaptureRecord>(count)}, options);
}

LeakReport find_leaks(const Series& series, const LeakOptions& options) {
  return leaks::search_series(series, leaks::Origin::named, {}, options);
}

LeakReport find_leaks(std::span<const Snapshot> snapshots, const LeakOptions& options) {
  return find_leaks(snapshots.size(), [&](std::size_t at) { return snapshots[at]; }, options);
}

LeakReport find_leaks_in(const std::vector<std::filesystem::path>& paths,
                         const LeakOptions& options, const Options& loading) {
  const auto list = [&](const std::vector<std::string>& files) {
    return Series({files.begin(), files.end()}, loading);
  };
  return leaks::search_files({paths.begin(), paths.end()}, {list}, options);
}

}  // namespace heapsnap
