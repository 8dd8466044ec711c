#pragma once

#include <string>
#include <utility>

#include "formats/index/index_container.hpp"
#include "formats/index/index_overview.hpp"

namespace heapsnap {

/// Reads an index's parts on demand, from any thread. Checksums do not stop a crafted file, so each
/// part is validated as it is read.
class IndexReader {
 public:
  explicit IndexReader(IndexContainer container);

  IndexOverview overview() const;
  Graph read_graph(Task& task) const;
  SizeColumn read_shallow_sizes(Task& task) const { return read_sizes("shallow_sizes", task); }
  SizeColumn read_retained_sizes(Task& task) const { return read_sizes("retained_sizes", task); }
  NodeColumn<Distance> read_distances(Task& task) const;
  NodeColumn<NodeIndex> read_dominators(NodeIndex root, Task& task) const;

 private:
  IndexOverview read_overview(Graph& graph) const;
  SizeColumn read_sizes(const std::string& tag, Task& task) const;
  void read_strings(Graph& graph, Task& task) const;
  void validate(const Graph& graph) const;
  void require(bool holds, const std::string& tag, const char* cause) const;

  IndexContainer container_;
  std::string overview_text_;
  std::size_t node_count_ = 0;
  std::size_t edge_count_ = 0;
};

}  // namespace heapsnap
