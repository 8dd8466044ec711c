// Which files of a folder make a series.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace heapsnap::leaks {

struct FolderListing {
  std::string name;                ///< of a subfolder; empty for the folder itself
  std::vector<std::string> files;  ///< in the order of their numbers, or else of their ages
  bool is_numbered = true;         ///< their names differ in nothing but numbers
};

/// The folder itself if it has snapshots, or else each of its subfolders that has. Throws
/// UsageError if there are none, and InputError if it cannot be read.
std::vector<FolderListing> list_series(const std::filesystem::path& folder);

}  // namespace heapsnap::leaks
