#include "heapsnap/snapshot.hpp"

#include "analysis/figures/class_figures.hpp"
#include "analysis/heap/heap.hpp"
#include "analysis/query/filters.hpp"
#include "analysis/query/native_contexts.hpp"
#include "analysis/query/node_table.hpp"
#include "analysis/query/strings.hpp"
#include "sources/maps/source_mapping.hpp"

namespace heapsnap {

const std::string& Snapshot::name() const { return heap_->name(); }
std::size_t Snapshot::node_count() const { return heap_->outline().node_count; }
std::size_t Snapshot::edge_count() const { return heap_->outline().edge_count; }
bool Snapshot::is_partial() const { return heap_->outline().is_partial; }
const Graph& Snapshot::graph() const { return heap_->graph(); }

Snapshot Snapshot::with_options(Options options) const {
  return Snapshot(std::make_shared<const Heap>(*heap_, std::move(options)));
}

Summary Snapshot::summary(const SummaryOptions& options) const {
  Task task(heap_->options());
  const std::uint64_t total_size = heap_->outline().total_size;
  if (options.nodes == NodeFilter{}) {
    return {total_size, arrange_rows(heap_->class_figures(task), options)};
  }
  heap_->analyse(task);
  const NodeSet passing = apply_filter(*heap_, task, options.nodes);
  return {total_size, arrange_rows(heap_->class_figures(passing, task), options)};
}

const std::vector<std::string>& Snapshot::reader_warnings() const {
  return heap_->outline().warnings;
}

const std::vector<std::string>& Snapshot::warnings() const {
  Task task(heap_->options());
  return heap_->warnings(task);
}

std::uint64_t Snapshot::last_id() const {
  // Even ids are the embedder's, and say nothing about time.
  return graph().node_ids.visit([](const auto& ids) {
    std::uint64_t last = 0;
    for (const std::uint64_t id : ids) last = std::max(last, id % 2 == 1 ? id : 0);
    return last;
  });
}

std::vector<NativeContext> Snapshot::native_contexts() const {
  Task task(heap_->options());
  const ContextAttribution attribution = attribute_native_contexts(graph(), task);
  const SizeColumn& sizes = heap_->shallow_sizes(task);
  std::vector<NativeContext> contexts;
  contexts.reserve(attribution.contexts.size());
  for (const NodeIndex context : attribution.contexts) contexts.push_back({{heap_, context}});
  for (const NodeIndex node : graph().nodes()) {
    const std::uint32_t owner = attribution.owners[node];
    if (owner != ContextAttribution::kNone && owner != ContextAttribution::kShared) {
      contexts[owner - 1].size += sizes[node];
    }
  }
  std::ranges::stable_sort(contexts, std::greater{}, &NativeContext::size);
  return contexts;
}

Snapshot Snapshot::with_source_maps(const std::filesystem::path& folder) const {
  Task task(heap_->options());
  return Snapshot(apply_source_maps(*heap_, folder, task));
}

StringWaste Snapshot::strings() const {
  Task task(heap_->options());
  return find_string_waste(*heap_, task);
}

Statistics Snapshot::statistics() const {
  Task task(heap_->options());
  return heap_->statistics(task);
}

const SizeColumn& Snapshot::shallow_sizes() const {
  Task task(heap_->options());
  return heap_->shallow_sizes(task);
}

const SizeColumn& Snapshot::retained_sizes() const {
  Task task(heap_->options());
  return heap_->retained_sizes(task);
}

const NodeColumn<Distance>& Snapshot::distances() const {
  Task task(heap_->options());
  return heap_->distances(task);
}

const NodeColumn<NodeIndex>& Snapshot::dominators() const {
  Task task(heap_->options());
  return heap_->dominators(task);
}

void Snapshot::write_nodes(const TextSink& sink) const {
  Task task(heap_->options());
  write_node_table(*heap_, task, sink);
}

}  // namespace heapsnap
