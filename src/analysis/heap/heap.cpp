#include "analysis/heap/heap.hpp"

#include <utility>

#include "analysis/figures/detachedness.hpp"
#include "analysis/figures/distances.hpp"
#include "analysis/figures/dominators.hpp"
#include "analysis/figures/shallow_sizes.hpp"
#include "analysis/figures/statistics.hpp"
#include "analysis/figures/warnings.hpp"
#include "base/limits.hpp"

namespace heapsnap {

Heap::Heap(Graph graph, std::string name, Task& task)
    : name_(std::move(name)), options_(task.options()) {
  spread_detachedness(graph, task);
  adopt(std::move(graph), task);
}

Heap::Heap(Graph graph, ScriptNames script_names, std::string name, Task& task)
    : name_(std::move(name)), options_(task.options()) {
  adopt(std::move(graph), task);
  script_names_.get(task, [&] { return std::move(script_names); });
}

Heap::Heap(IndexReader index, std::string name, Task& task)
    : name_(std::move(name)), options_(task.options()), index_(std::move(index)) {
  IndexOverview overview = index_->overview();
  outline_ = std::move(overview.outline);
  script_names_.get(task, [&] { return ScriptNames(std::move(overview.script_names)); });
  statistics_.get(task, [&] { return overview.statistics; });
  class_figures_.get(task, [&] { return std::move(overview.classes); });
  warnings_.get(task, [&] { return std::move(overview.warnings); });
}

void Heap::adopt(Graph graph, Task& task) {
  outline_ = {graph.node_count(), graph.edge_count(), graph.total_self_size, graph.is_partial,
              graph.warnings};
  graph_.get(task, [&] { return std::move(graph); });
}

const Graph& Heap::graph() const {
  if (graph_.ready()) return graph_.value();
  // This may run on any thread, so it must not call the progress callback.
  const Options quiet{options_.threads};
  Task task(quiet);
  return graph_.get(task, [&] { return index_->read_graph(task); });
}

const WeakMapPairs& Heap::weak_map_pairs(Task& task) const {
  return weak_map_pairs_.get(task, [&] { return WeakMapPairs(graph(), task); });
}

const SizeColumn& Heap::shallow_sizes(Task& task) const {
  return shallow_sizes_.get(task, [&] {
    return index_ ? index_->read_shallow_sizes(task) : compute_shallow_sizes(graph(), task);
  });
}

const NodeColumn<Distance>& Heap::distances(Task& task) const {
  return distances_.get(task, [&] {
    return index_ ? index_->read_distances(task)
                  : compute_distances(graph(), weak_map_pairs(task), task);
  });
}

const NodeColumn<NodeIndex>& Heap::dominators(Task& task) const {
  return dominators_.get(task, [&] {
    if (index_) return index_->read_dominators(graph().root, task);
    task.begin("finding dominators");
    return compute_dominators(graph(), find_essential_edges(graph(), weak_map_pairs(task), task),
                              task);
  });
}

const DominatorTree& Heap::dominator_tree(Task& task) const {
  return dominator_tree_.get(
      task, [&] { return lay_out_dominator_tree(dominators(task), graph().root, task); });
}

const SizeColumn& Heap::retained_sizes(Task& task) const {
  return retained_sizes_.get(task, [&] {
    if (index_) return index_->read_retained_sizes(task);
    task.together({[&] { dominator_tree(task); }, [&] { shallow_sizes(task); }});
    task.begin("adding up sizes");
    return compute_retained_sizes(shallow_sizes(task), outline_.total_size, dominators(task),
                                  dominator_tree(task), task);
  });
}

const SizeColumn& Heap::retained_native_sizes(Task& task) const {
  return retained_native_sizes_.get(task, [&] {
    return compute_retained_sizes(graph().native_sizes, kMaxTotalSize, dominators(task),
                                  dominator_tree(task), task);
  });
}

const Classes& Heap::classes(Task& task) const {
  return classes_.get(task, [&] { return classify(graph(), task); });
}

const ScriptNames& Heap::script_names(Task& task) const {
  return script_names_.get(task, [&] { return ScriptNames(graph(), task); });
}

const Statistics& Heap::statistics(Task& task) const {
  return statistics_.get(task,
                         [&] { return compute_statistics(graph(), shallow_sizes(task), task); });
}

const std::vector<ClassSummary>& Heap::class_figures(Task& task) const {
  return class_figures_.get(task, [&] { return compute_class_figures(node_figures(task), task); });
}

const std::vector<std::string>& Heap::warnings(Task& task) const {
  return warnings_.get(task, [&] { return find_warnings(graph(), distances(task), task); });
}

const IdIndex& Heap::id_index(Task& task) const {
  return id_index_.get(task, [&] { return IdIndex(graph()); });
}

const RetainerIndex& Heap::retainer_index(Task& task) const {
  return retainer_index_.get(task, [&] { return index_retainers(graph(), task); });
}

const NodeGroups<NodeIndex>& Heap::dominated(Task& task) const {
  return dominated_.get(task, [&] {
    return NodeGroups<NodeIndex>(outline_.node_count, dominators(task), task,
                                 [root = graph().root](NodeIndex node) { return node != root; });
  });
}

const NodeColumn<std::uint32_t>& Heap::node_locations(Task& task) const {
  return node_locations_.get(task, [&] {
    NodeColumn<std::uint32_t> locations(outline_.node_count);
    for (const auto [node, location] : graph().located_nodes) locations[node] = location + 1;
    return locations;
  });
}

const DisplayNames& Heap::display_names(Task& task) const {
  return display_names_.get(task, [&] { return DisplayNames(graph(), task); });
}

const StoreHolders& Heap::store_holders(Task& task) const {
  return store_holders_.get(task, [&] { return StoreHolders(graph(), task); });
}

const PathTree& Heap::path_tree(Task& task) const {
  return path_tree_.get(task, [&] { return PathTree(graph(), weak_map_pairs(task), task); });
}

void Heap::analyse(Task& task) const {
  if (retained_sizes_.ready() && distances_.ready() && classes_.ready()) return;
  // The dominators take the most time and memory. So the passes beside them are free, even those
  // that may not be asked for; but the classes' column waits until they are done.
  task.together({[&] { dominators(task); }, [&] { shallow_sizes(task); }, [&] { distances(task); },
                 [&] { statistics(task); }, [&] { script_names(task); }, [&] { warnings(task); }});
  task.together({[&] { retained_sizes(task); }, [&] { classes(task); }});
}

NodeFigures Heap::node_figures(Task& task) const {
  analyse(task);
  const bool has_native = graph().native_sizes.size() != 0;
  return {graph(),
          classes(task),
          script_names(task),
          dominator_tree(task),
          distances(task),
          shallow_sizes(task),
          retained_sizes(task),
          has_native ? &retained_native_sizes(task) : nullptr};
}

}  // namespace heapsnap
