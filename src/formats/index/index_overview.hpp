// An index's "overview" section: as JSON, all that is not a column, so that a summary needs no
// more.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "heapsnap/graph.hpp"
#include "heapsnap/summary.hpp"

namespace heapsnap {

/// What can be said of a graph without its columns.
struct GraphOutline {
  std::size_t node_count = 0;
  std::size_t edge_count = 0;
  std::uint64_t total_size = 0;
  bool is_partial = false;
  std::vector<std::string> warnings;  ///< the reader's
};

struct IndexOverview {
  GraphOutline outline;
  std::vector<std::string> warnings;
  std::vector<ClassSummary> classes;
  Statistics statistics;
  std::map<std::uint32_t, std::string> script_names;
};

std::string write_overview(const IndexOverview& overview, const Graph& graph);

/// Also fills the members of `graph` that are no columns. Throws Error for text that is no
/// overview.
IndexOverview parse_overview(const std::string& text, Graph& graph);

}  // namespace heapsnap
