#include "sources/sites.hpp"

#include <system_error>
#include <utility>

#include "sources/ownership.hpp"
#include "sources/sites/site_search.hpp"

namespace heapsnap {
namespace {

std::vector<std::filesystem::path> source_folders(const Heap& heap, const SourceOptions& options) {
  std::vector<std::filesystem::path> folders;
  if (!options.folder.empty()) folders.push_back(options.folder);
  if (heap.unmapped()) folders.push_back(heap.unmapped()->folder);
  const std::filesystem::path saved = std::filesystem::path(heap.name()).parent_path() / "sources";
  std::error_code ignored;
  if (std::filesystem::is_directory(saved, ignored)) folders.push_back(saved);
  return folders;
}

void add_owners(const Heap& heap, std::span<Leak> leaks, Task& task) {
  std::optional<Ownership> ownership;
  for (Leak& leak : leaks) {
    if (leak.evidence != Evidence::suspect || leak.path.steps.empty()) continue;
    if (!ownership) ownership = find_ownership(heap, OwnerGrouping::file, task);
    const Owner& owner = ownership->of(leak.path.steps.back().index);
    leak.owner = owner.name;
    leak.package = owner.package;
  }
}

}  // namespace

void add_sites(const Heap& last, std::span<Leak> leaks, const SourceOptions& options, Task& task) {
  // The scripts on disk have the names that ran, not those that a source map gave back.
  const Heap& heap = last.unmapped() ? *last.unmapped()->heap : last;
  SourceFolders folders(
      options.read ? source_folders(last, options) : std::vector<std::filesystem::path>{}, task);
  if (leaks.empty()) return;
  add_owners(last, leaks, task);
  task.begin("finding lines");
  const sites::ClueFinder finder(heap, last, task);
  sites::ProgramSources sources(heap.graph(), heap.modules(task), std::move(folders), task);
  for (Leak& leak : leaks) {
    const sites::Clues clues = finder.find(leak);
    leak.event = clues.event;
    if (!options.read) continue;
    sites::FoundSites found = sites::find_sites(clues, heap, sources, task);
    leak.sites = std::move(found.sites);
    leak.source_note = std::move(found.note);
    if (leak.event.empty()) leak.event = std::move(found.event);
    if (leak.sites.empty()) continue;
    leak.package = leak.sites[0].package;
    leak.package_version = leak.sites[0].package_version;
  }
}

void add_sites_without_values(const Snapshot& last, std::span<Leak> leaks,
                              const SourceOptions& options) {
  Task task(last.heap().options());
  std::vector<Leak> whole(leaks.begin(), leaks.end());
  add_sites(last.heap(), whole, options, task);
  for (std::size_t at = 0; at < leaks.size(); ++at) {
    // A URL may have a query or credentials.
    for (Site& site : whole[at].sites) site.file = site.short_name;
    leaks[at].sites = std::move(whole[at].sites);
    leaks[at].package = std::move(whole[at].package);
    leaks[at].package_version = std::move(whole[at].package_version);
    leaks[at].source_note = std::move(whole[at].source_note);
  }
}

}  // namespace heapsnap
