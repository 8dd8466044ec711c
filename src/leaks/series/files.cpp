#include "leaks/series/files.hpp"

#include <algorithm>
#include <filesystem>
#include <system_error>
#include <utility>

#include "heapsnap/error.hpp"
#include "leaks/series/folders.hpp"

namespace heapsnap::leaks {
namespace {

LeakReport search_folder(const FolderListing& folder, const SeriesReader& reader,
                         const LeakOptions& options) {
  const Origin origin = folder.is_numbered ? Origin::numbered_folder : Origin::unnumbered_folder;
  return search_series(reader.list(folder.files), origin, reader, options);
}

void add_findings(std::vector<Leak>& all, std::vector<Leak>& more, const std::string& thread) {
  for (Leak& leak : more) {
    leak.thread = thread;
    all.push_back(std::move(leak));
  }
  std::ranges::stable_sort(all, std::greater{}, &Leak::growth_size);
}

void add_thread(LeakReport& whole, LeakReport& part, const std::string& name) {
  add_findings(whole.leaks, part.leaks, name);
  add_findings(whole.ignored, part.ignored, name);
  for (const auto member : {&LeakAccount::growth, &LeakAccount::leaks, &LeakAccount::ignored,
                            &LeakAccount::engine, &LeakAccount::unexplained}) {
    whole.account.*member += part.account.*member;
  }
  whole.matched_by_id = whole.matched_by_id && part.matched_by_id;
  whole.outside_size_per_round += part.outside_size_per_round;
  if (part.names.size() <= whole.names.size()) return;
  whole.names = std::move(part.names);
  whole.total_sizes = std::move(part.total_sizes);
}

LeakReport search_threads(const std::vector<FolderListing>& folders, const SeriesReader& reader,
                          const LeakOptions& options) {
  LeakReport whole;
  std::vector<LeakReport> parts;
  for (const FolderListing& folder : folders) {
    const LeakReport& part = parts.emplace_back(search_folder(folder, reader, options));
    whole.verdict = std::max(whole.verdict, part.verdict);
    whole.threads.push_back({folder.name, part.verdict, part.names.size(), part.account});
    whole.warnings.insert(whole.warnings.end(), part.warnings.begin(), part.warnings.end());
    add_left_out(whole.left_out, part.left_out);
  }
  // One that started late may have been missed at first.
  std::erase_if(whole.left_out, [&](const LeftOut& thread) {
    return std::ranges::find(folders, thread.name, &FolderListing::name) != folders.end();
  });
  // What a short-lived thread gained is no leak, and must not stand among those of the others.
  for (std::size_t at = 0; at < parts.size(); ++at) {
    if (parts[at].verdict == Verdict::undecided && whole.verdict != Verdict::undecided) continue;
    add_thread(whole, parts[at], folders[at].name);
  }
  return whole;
}

}  // namespace

LeakReport search_series(const Series& series, Origin origin, const SeriesReader& reader,
                         const LeakOptions& options) {
  std::vector<std::string> warnings = series.warnings();
  const auto load = [&](std::size_t at) { return reader.load(series, at); };
  LeakReport report = search_in_order({load, read_records(series, warnings), origin}, options);
  report.warnings.insert(report.warnings.begin(), warnings.begin(), warnings.end());
  return report;
}

LeakReport search_files(const std::vector<std::string>& paths, const SeriesReader& reader,
                        const LeakOptions& options) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    if (std::error_code ignored; !std::filesystem::is_directory(path, ignored)) {
      files.push_back(path);
      continue;
    }
    const std::vector<FolderListing> found = list_series(path);
    const bool has_threads = !found.front().name.empty();
    if (paths.size() == 1) {
      return has_threads ? search_threads(found, reader, options)
                         : search_folder(found.front(), reader, options);
    }
    if (has_threads) throw UsageError(path + ": a folder of several series must be given alone");
    files.insert(files.end(), found.front().files.begin(), found.front().files.end());
  }
  return search_series(reader.list(files), Origin::named, reader, options);
}

}  // namespace heapsnap::leaks
