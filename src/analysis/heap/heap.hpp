#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/figures/class_figures.hpp"
#include "analysis/figures/classes.hpp"
#include "analysis/figures/display_names.hpp"
#include "analysis/figures/dominator_tree.hpp"
#include "analysis/figures/id_index.hpp"
#include "analysis/figures/path_tree.hpp"
#include "analysis/figures/retainer_index.hpp"
#include "analysis/figures/scripts.hpp"
#include "analysis/figures/store_holders.hpp"
#include "analysis/figures/weak_map_pairs.hpp"
#include "base/lazy.hpp"
#include "base/task.hpp"
#include "formats/index/index_reader.hpp"
#include "heapsnap/graph.hpp"
#include "heapsnap/options.hpp"
#include "heapsnap/summary.hpp"

namespace heapsnap {

class Modules;

/// What a Snapshot shares: a graph, and the results that were asked of it so far. Each accessor
/// computes its result at first use, or reads it from the index, and is safe from any thread.
class Heap {
 public:
  /// What a heap was made from, by source maps. Its nodes and edges have the same indexes.
  struct Unmapped {
    std::shared_ptr<const Heap> heap;
    std::filesystem::path folder;
  };

  /// Takes a reader's graph, and settles its detachedness.
  Heap(Graph graph, std::string name, Task& task);
  /// Takes a graph that was settled before, and whose scripts it no longer names itself.
  Heap(Graph graph, ScriptNames script_names, std::string name, Task& task,
       std::optional<Unmapped> unmapped = std::nullopt);
  Heap(IndexReader index, std::string name, Task& task);
  /// Shares the graph and the results of `other`.
  Heap(const Heap& other, Options options);

  const std::string& name() const;
  /// For the Task of each later call.
  const Options& options() const { return options_; }
  /// Unlike graph(), this never has an index's columns read.
  const GraphOutline& outline() const;
  const Graph& graph() const;
  const std::optional<Unmapped>& unmapped() const;

  const WeakMapPairs& weak_map_pairs(Task& task) const;
  const SizeColumn& shallow_sizes(Task& task) const;
  const NodeColumn<Distance>& distances(Task& task) const;
  const NodeColumn<NodeIndex>& dominators(Task& task) const;
  const DominatorTree& dominator_tree(Task& task) const;
  const SizeColumn& retained_sizes(Task& task) const;
  /// Only for a graph that has native sizes.
  const SizeColumn& retained_native_sizes(Task& task) const;
  const Classes& classes(Task& task) const;
  const ScriptNames& script_names(Task& task) const;
  const Statistics& statistics(Task& task) const;
  const std::vector<ClassSummary>& class_figures(Task& task) const;
  /// Of some nodes alone. These rows are not kept.
  std::vector<ClassSummary> class_figures(const NodeSet& only, Task& task) const;
  const std::vector<std::string>& warnings(Task& task) const;

  const IdIndex& id_index(Task& task) const;
  const RetainerIndex& retainer_index(Task& task) const;
  /// The children of each node in the dominator tree.
  const NodeGroups<NodeIndex>& dominated(Task& task) const;
  /// Per node, its position in Graph::locations plus one, or 0.
  const NodeColumn<std::uint32_t>& node_locations(Task& task) const;
  const DisplayNames& display_names(Task& task) const;
  const StoreHolders& store_holders(Task& task) const;
  const PathTree& path_tree(Task& task) const;
  const Modules& modules(Task& task) const;

  /// Computes every node's figures and class, running the independent passes side by side.
  void analyse(Task& task) const;

 private:
  struct Shared;

  void adopt(Graph graph, Task& task);
  std::vector<ClassSummary> sum_by_class(const NodeSet* only, Task& task) const;
  OwnFigures sum_own_figures(const CountedNodes& counted, Task& task) const;

  Options options_;
  std::shared_ptr<Shared> shared_;
};

}  // namespace heapsnap
