#pragma once

#include <string>
#include <vector>

namespace heapsnap::commands::explorer {

/// The paths, with each folder's snapshots in its place. Throws UsageError for a folder of several
/// series, since an explorer shows one.
std::vector<std::string> series_files(const std::vector<std::string>& paths);

}  // namespace heapsnap::commands::explorer
