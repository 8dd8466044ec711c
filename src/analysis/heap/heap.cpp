#include "analysis/heap/heap.hpp"

#include <utility>

#include "analysis/figures/detachedness.hpp"
#include "analysis/figures/distances.hpp"
#include "analysis/figures/dominators.hpp"
#include "analysis/figures/modules.hpp"
#include "analysis/figures/retained_sizes.hpp"
#include "analysis/figures/shallow_sizes.hpp"
#include "analysis/figures/statistics.hpp"
#include "analysis/figures/warnings.hpp"
#include "base/limits.hpp"

namespace heapsnap {

struct Heap::Shared {
  explicit Shared(std::string file) : name(std::move(file)) {}

  std::string name;
  GraphOutline outline;
  std::optional<IndexReader> index;
  std::optional<Unmapped> unmapped;
  Lazy<Graph> graph;
  Lazy<WeakMapPairs> weak_map_pairs;
  Lazy<SizeColumn> shallow_sizes;
  Lazy<NodeColumn<Distance>> distances;
  Lazy<Unreachable> unreachable;
  Lazy<NodeColumn<NodeIndex>> dominators;
  Lazy<DominatorTree> dominator_tree;
  Lazy<SizeColumn> retained_sizes;
  Lazy<SizeColumn> retained_native_sizes;
  Lazy<Classes> classes;
  Lazy<ScriptNames> script_names;
  Lazy<Statistics> statistics;
  Lazy<std::vector<ClassSummary>> class_figures;
  Lazy<std::vector<std::string>> warnings;
  Lazy<IdIndex> id_index;
  Lazy<RetainerIndex> retainer_index;
  Lazy<NodeGroups<NodeIndex>> dominated;
  Lazy<NodeColumn<std::uint32_t>> node_locations;
  Lazy<DisplayNames> display_names;
  Lazy<StoreHolders> store_holders;
  Lazy<PathTree> path_tree;
  Lazy<Modules> modules;
};

Heap::Heap(Graph graph, std::string name, Task& task)
    : options_(task.options()), shared_(std::make_shared<Shared>(std::move(name))) {
  spread_detachedness(graph, task);
  adopt(std::move(graph), task);
}

Heap::Heap(Graph graph, ScriptNames script_names, std::string name, Task& task,
           std::optional<Unmapped> unmapped)
    : options_(task.options()), shared_(std::make_shared<Shared>(std::move(name))) {
  shared_->unmapped = std::move(unmapped);
  adopt(std::move(graph), task);
  shared_->script_names.get(task, [&] { return std::move(script_names); });
}

Heap::Heap(IndexReader index, std::string name, Task& task)
    : options_(task.options()), shared_(std::make_shared<Shared>(std::move(name))) {
  shared_->index.emplace(std::move(index));
  IndexOverview overview = shared_->index->overview();
  shared_->outline = std::move(overview.outline);
  shared_->script_names.get(task, [&] { return ScriptNames(std::move(overview.script_names)); });
  shared_->statistics.get(task, [&] { return overview.statistics; });
  shared_->class_figures.get(task, [&] { return std::move(overview.classes); });
  shared_->warnings.get(task, [&] { return std::move(overview.warnings); });
}

Heap::Heap(const Heap& other, Options options)
    : options_(std::move(options)), shared_(other.shared_) {}

const std::string& Heap::name() const { return shared_->name; }
const GraphOutline& Heap::outline() const { return shared_->outline; }
const std::optional<Heap::Unmapped>& Heap::unmapped() const { return shared_->unmapped; }

void Heap::adopt(Graph graph, Task& task) {
  shared_->outline = {graph.node_count(), graph.edge_count(), graph.total_self_size,
                      graph.is_partial, graph.warnings};
  shared_->graph.get(task, [&] { return std::move(graph); });
}

const Graph& Heap::graph() const {
  if (shared_->graph.ready()) return shared_->graph.value();
  // This may run on any thread, so it must not call the progress callback.
  const Options quiet{options_.threads};
  Task task(quiet);
  return shared_->graph.get(task, [&] { return shared_->index->read_graph(task); });
}

const WeakMapPairs& Heap::weak_map_pairs(Task& task) const {
  return shared_->weak_map_pairs.get(task, [&] { return WeakMapPairs(graph(), task); });
}

const SizeColumn& Heap::shallow_sizes(Task& task) const {
  return shared_->shallow_sizes.get(task, [&] {
    return shared_->index ? shared_->index->read_shallow_sizes(task)
                          : compute_shallow_sizes(graph(), task);
  });
}

const NodeColumn<Distance>& Heap::distances(Task& task) const {
  return shared_->distances.get(task, [&] {
    return shared_->index ? shared_->index->read_distances(task)
                          : compute_distances(graph(), weak_map_pairs(task), task);
  });
}

const NodeColumn<NodeIndex>& Heap::dominators(Task& task) const {
  return shared_->dominators.get(task, [&] {
    if (shared_->index) return shared_->index->read_dominators(graph().root, task);
    task.begin("finding dominators");
    return compute_dominators(graph(), weak_map_pairs(task), task);
  });
}

const DominatorTree& Heap::dominator_tree(Task& task) const {
  return shared_->dominator_tree.get(
      task, [&] { return lay_out_dominator_tree(dominators(task), graph().root, task); });
}

const SizeColumn& Heap::retained_sizes(Task& task) const {
  return shared_->retained_sizes.get(task, [&] {
    if (shared_->index) return shared_->index->read_retained_sizes(task);
    task.together({[&] { dominators(task); }, [&] { shallow_sizes(task); }});
    task.begin("adding up sizes");
    return compute_retained_sizes(shallow_sizes(task), shared_->outline.total_size,
                                  dominators(task), graph().root, task);
  });
}

const SizeColumn& Heap::retained_native_sizes(Task& task) const {
  return shared_->retained_native_sizes.get(task, [&] {
    return compute_retained_sizes(graph().native_sizes, kMaxTotalSize, dominators(task),
                                  graph().root, task);
  });
}

const Classes& Heap::classes(Task& task) const {
  return shared_->classes.get(task, [&] { return classify(graph(), task); });
}

const ScriptNames& Heap::script_names(Task& task) const {
  return shared_->script_names.get(task, [&] { return ScriptNames(graph(), task); });
}

const Statistics& Heap::statistics(Task& task) const {
  return shared_->statistics.get(
      task, [&] { return compute_statistics(graph(), shallow_sizes(task), task); });
}

const std::vector<ClassSummary>& Heap::class_figures(Task& task) const {
  return shared_->class_figures.get(task, [&] { return sum_by_class(nullptr, task); });
}

std::vector<ClassSummary> Heap::class_figures(const NodeSet& only, Task& task) const {
  return sum_by_class(&only, task);
}

std::vector<ClassSummary> Heap::sum_by_class(const NodeSet* only, Task& task) const {
  const auto counted = [&] {
    return CountedNodes{graph(), classes(task), shallow_sizes(task), only};
  };
  // Finding the dominators starts and ends on one core, so the rest is placed beside those parts.
  std::optional<OwnFigures> own;
  const auto sum_own = [&] {
    task.together({[&] { classes(task); }, [&] { shallow_sizes(task); }});
    own.emplace(sum_own_figures(counted(), task));
  };
  task.together({[&] { dominators(task); }, sum_own});
  std::vector<RetainedByClass> retained;
  task.together({[&] { retained = sum_retained_by_class(counted(), dominators(task), task); },
                 [&] { statistics(task); }, [&] { warnings(task); }, [&] { script_names(task); }});
  return own.value().rows(retained, script_names(task));
}

OwnFigures Heap::sum_own_figures(const CountedNodes& counted, Task& task) const {
  OwnFigures own(counted);
  if (shared_->index || shared_->distances.ready()) {
    const NodeColumn<Distance>& known = distances(task);
    for (const NodeIndex node : counted.graph.nodes()) own.add(node, known[node]);
    return own;
  }
  // A summary needs no column of distances, and is the smaller for that.
  Unreachable unreachable;
  search_distances(graph(), weak_map_pairs(task), task, [&](NodeIndex node, Distance distance) {
    own.add(node, distance);
    unreachable.tally(counted.graph, node, distance);
  });
  shared_->unreachable.get(task, [&] { return unreachable; });
  return own;
}

const std::vector<std::string>& Heap::warnings(Task& task) const {
  const auto tally_unreachable = [&] {
    Unreachable unreachable;
    const Graph& all = graph();
    const NodeColumn<Distance>& known = distances(task);
    for (const NodeIndex node : all.nodes()) unreachable.tally(all, node, known[node]);
    return unreachable;
  };
  return shared_->warnings.get(task, [&] {
    return find_warnings(graph(), shared_->unreachable.get(task, tally_unreachable), task);
  });
}

const IdIndex& Heap::id_index(Task& task) const {
  return shared_->id_index.get(task, [&] { return IdIndex(graph()); });
}

const RetainerIndex& Heap::retainer_index(Task& task) const {
  return shared_->retainer_index.get(task, [&] { return index_retainers(graph(), task); });
}

const NodeGroups<NodeIndex>& Heap::dominated(Task& task) const {
  return shared_->dominated.get(task, [&] {
    return NodeGroups<NodeIndex>(shared_->outline.node_count, dominators(task), task,
                                 [root = graph().root](NodeIndex node) { return node != root; });
  });
}

const NodeColumn<std::uint32_t>& Heap::node_locations(Task& task) const {
  return shared_->node_locations.get(task, [&] {
    NodeColumn<std::uint32_t> locations(shared_->outline.node_count);
    for (const auto [node, location] : graph().located_nodes) locations[node] = location + 1;
    return locations;
  });
}

const DisplayNames& Heap::display_names(Task& task) const {
  return shared_->display_names.get(task, [&] { return DisplayNames(graph(), task); });
}

const StoreHolders& Heap::store_holders(Task& task) const {
  return shared_->store_holders.get(task, [&] { return StoreHolders(graph(), task); });
}

const PathTree& Heap::path_tree(Task& task) const {
  return shared_->path_tree.get(task,
                                [&] { return PathTree(graph(), weak_map_pairs(task), task); });
}

const Modules& Heap::modules(Task& task) const {
  return shared_->modules.get(task, [&] { return Modules(graph(), script_names(task), task); });
}

void Heap::analyse(Task& task) const {
  if (shared_->retained_sizes.ready() && shared_->distances.ready() && shared_->classes.ready())
    return;
  task.together({[&] { dominators(task); }, [&] { distances(task); }, [&] { classes(task); },
                 [&] { shallow_sizes(task); }, [&] { script_names(task); }});
  retained_sizes(task);
}

}  // namespace heapsnap
