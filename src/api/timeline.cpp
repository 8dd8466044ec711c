#include "heapsnap/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "analysis/heap/heap.hpp"
#include "base/limits.hpp"
#include "heapsnap/error.hpp"

namespace heapsnap {
namespace {

double sample_time_ms(const TimelineSample& sample) {
  return static_cast<double>(sample.timestamp_us) / 1000;
}

CallFrame trace_frame(const Graph& graph, const TraceFunction& function) {
  return {std::string(graph.strings[function.name]),
          std::string(graph.strings[function.script_name]), function.location.script_id,
          function.location.line, function.location.column};
}

// Hermes ends the list with the interval that it was still filling, which has no time or id yet.
std::span<const TimelineSample> taken_samples(const Graph& graph) {
  std::span<const TimelineSample> samples = graph.samples;
  const bool is_open =
      !samples.empty() && samples.back().timestamp_us == 0 && samples.back().last_id == 0;
  return samples.first(samples.size() - (is_open ? 1 : 0));
}

void validate_timeline(const Snapshot& snapshot) {
  const Graph& graph = snapshot.graph();
  if (!std::ranges::is_sorted(taken_samples(graph), {}, &TimelineSample::timestamp_us) ||
      !std::ranges::is_sorted(taken_samples(graph), {}, &TimelineSample::last_id)) {
    throw InputError(InputError::Kind::malformed, {snapshot.name(), "samples"},
                     "the times or ids run backwards");
  }
  Cost sum;
  for (const TraceNode& record : graph.trace_nodes) {
    if (record.count > kMaxTotalSize - sum.count || record.size > kMaxTotalSize - sum.size) {
      throw InputError(InputError::Kind::limit, {snapshot.name(), "trace_tree"},
                       "the counts or sizes add up to more than 2^62");
    }
    sum += {record.count, record.size};
  }
}

}  // namespace

// Finds a node's record in Graph::trace_nodes.
class Timeline::StackIndex {
 public:
  explicit StackIndex(const Graph& graph) : graph_(graph) {
    for (std::uint32_t position = 0; position < graph.trace_nodes.size(); ++position) {
      by_id_.emplace_back(graph.trace_nodes[position].id, position);
    }
    std::ranges::sort(by_id_);
  }

  std::optional<std::uint32_t> find(NodeIndex node) const {
    if (by_id_.empty() || graph_.trace_node_ids[node] == 0) return std::nullopt;
    const std::uint32_t id = graph_.trace_node_ids[node];
    const auto found = std::ranges::lower_bound(by_id_, id, {}, &Entry::first);
    if (found == by_id_.end() || found->first != id) return std::nullopt;
    return found->second;
  }

 private:
  using Entry = std::pair<std::uint32_t, std::uint32_t>;

  const Graph& graph_;
  std::vector<Entry> by_id_;
};

Timeline::Timeline(Snapshot snapshot)
    : snapshot_(std::move(snapshot)), stacks_(std::make_shared<StackIndex>(snapshot_.graph())) {
  validate_timeline(snapshot_);
}

bool Timeline::has_samples() const { return !taken_samples(snapshot_.graph()).empty(); }
bool Timeline::has_stacks() const { return !snapshot_.graph().trace_nodes.empty(); }

std::vector<AllocationSample> Timeline::samples() const {
  if (!has_samples()) return {};
  const Graph& graph = snapshot_.graph();
  std::vector<AllocationSample> samples;
  samples.reserve(graph.samples.size());
  for (const TimelineSample& sample : taken_samples(graph)) {
    samples.push_back({sample_time_ms(sample), sample.last_id});
  }
  Task task(snapshot_.heap().options());
  const SizeColumn& sizes = snapshot_.heap().shallow_sizes(task);
  for (const NodeIndex node : graph.nodes()) {
    task.poll(raw(node));
    const std::uint64_t id = graph.node_ids[node];
    if (id % 2 == 0) continue;  // The embedder's ids say nothing of time.
    const auto sample = std::ranges::lower_bound(samples, id, {}, &AllocationSample::last_id);
    if (sample == samples.end()) continue;
    ++sample->count;
    sample->size += sizes[node];
  }
  return samples;
}

IdRange Timeline::id_range(Time from_ms, Time to_ms) const {
  if (!from_ms && !to_ms) return {};
  const double from = from_ms.value_or(-HUGE_VAL);
  const double to = to_ms.value_or(HUGE_VAL);
  if (!(from <= to)) throw UsageError("a time range must be two numbers, the earlier one first");
  if (!has_samples()) {
    throw UsageError(snapshot_.name() +
                     " has no samples, so it has no time ranges; record them with "
                     "`heapsnap capture --timeline`");
  }
  const std::span samples = taken_samples(snapshot_.graph());
  const auto first = std::ranges::lower_bound(samples, from, {}, sample_time_ms);
  const auto after = std::ranges::upper_bound(samples, to, {}, sample_time_ms);
  IdRange range;
  if (first != samples.begin()) range.min_id = std::prev(first)->last_id;
  if (after != samples.end()) range.max_id = after->last_id;
  return range;
}

Summary Timeline::summary(Time from_ms, Time to_ms, const SummaryOptions& options) const {
  if (!from_ms && !to_ms) return snapshot_.summary(options);
  const IdRange range = id_range(from_ms, to_ms);
  SummaryOptions inside = options;
  inside.nodes.min_id = std::max(range.min_id, options.nodes.min_id.value_or(0));
  inside.nodes.max_id = std::min(range.max_id, options.nodes.max_id.value_or(range.max_id));
  return snapshot_.summary(inside);
}

CallTree Timeline::call_tree(Time from_ms, Time to_ms) const {
  const IdRange range = id_range(from_ms, to_ms);
  if (!has_stacks()) return {};
  const Graph& graph = snapshot_.graph();
  std::vector<CallFrame> frames;
  frames.reserve(graph.trace_functions.size());
  for (const TraceFunction& function : graph.trace_functions) {
    frames.push_back(trace_frame(graph, function));
  }
  // As in DevTools, a record that allocated nothing has no other figures either.
  std::vector<CallStack> stacks;
  stacks.reserve(graph.trace_nodes.size());
  for (const TraceNode& record : graph.trace_nodes) {
    stacks.push_back(
        {record.function, record.parent, {record.count, record.count != 0 ? record.size : 0}});
  }
  Task task(snapshot_.heap().options());
  const SizeColumn& sizes = snapshot_.heap().shallow_sizes(task);
  for (const NodeIndex node : graph.nodes()) {
    task.poll(raw(node));
    const std::optional<std::uint32_t> position = stacks_->find(node);
    if (!position || stacks[*position].self.count == 0) continue;
    if (range != IdRange{} && !range.contains(graph.node_ids[node])) continue;
    stacks[*position].self += {.live_count = 1, .live_size = sizes[node]};
  }
  return {std::move(frames), stacks};
}

std::vector<CallFrame> Timeline::allocation_stack(NodeIndex node) const {
  const Graph& graph = snapshot_.graph();
  if (raw(node) >= graph.node_count()) {
    throw NotFoundError("there is no node #" + std::to_string(raw(node)));
  }
  std::vector<CallFrame> frames;
  for (std::optional<std::uint32_t> position = stacks_->find(node); position;) {
    const TraceNode& record = graph.trace_nodes[*position];
    frames.push_back(trace_frame(graph, graph.trace_functions[record.function]));
    position = record.parent == *position ? std::nullopt : std::optional(record.parent);
  }
  return frames;
}

}  // namespace heapsnap
