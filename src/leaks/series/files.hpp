// The leak search in files and folders, as the command and the libraries take them.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "heapsnap/leaks.hpp"
#include "leaks/series/ordered_search.hpp"

namespace heapsnap::leaks {

/// How a front end opens files.
struct SeriesReader {
  std::function<Series(const std::vector<std::string>& files)> list{};
  std::function<Snapshot(const Series&, std::size_t)> load = &Series::load;
};

/// Reads the capture records too.
LeakReport search_series(const Series& series, Origin origin, const SeriesReader& reader,
                         const LeakOptions& options);

/// As find_leaks_in().
LeakReport search_files(const std::vector<std::string>& paths, const SeriesReader& reader,
                        const LeakOptions& options);

}  // namespace heapsnap::leaks
