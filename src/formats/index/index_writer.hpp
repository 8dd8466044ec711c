#pragma once

#include <filesystem>

#include "base/task.hpp"
#include "formats/index/index_overview.hpp"

namespace heapsnap {

struct IndexResults {
  const SizeColumn& shallow_sizes;
  const SizeColumn& retained_sizes;
  const NodeColumn<Distance>& distances;
  const NodeColumn<NodeIndex>& dominators;
};

void write_index(const std::filesystem::path& path, const Graph& graph,
                 const IndexOverview& overview, const IndexResults& results, Task& task);

}  // namespace heapsnap
