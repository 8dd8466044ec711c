#include "commands/explorer/series_files.hpp"

#include <filesystem>
#include <system_error>

#include "heapsnap/error.hpp"
#include "leaks/series/folders.hpp"

namespace heapsnap::commands::explorer {

std::vector<std::string> series_files(const std::vector<std::string>& paths) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    if (std::error_code ignored; !std::filesystem::is_directory(path, ignored)) {
      files.push_back(path);
      continue;
    }
    const std::vector<leaks::FolderListing> found = leaks::list_series(path);
    if (found.size() > 1) {
      throw UsageError(path + " has " + std::to_string(found.size()) +
                       " series: give one of them, such as " +
                       (std::filesystem::path(path) / found.front().name).string());
    }
    files.insert(files.end(), found.front().files.begin(), found.front().files.end());
  }
  return files;
}

}  // namespace heapsnap::commands::explorer
