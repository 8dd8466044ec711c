// A spanning tree is the dominator tree once every edge *fits*: its target's parent is its source
// or one of that one's ancestors (Cooper, Harvey and Kennedy, "A Simple, Fast Dominance
// Algorithm"). For an edge that does not, the target is lifted to the nearest ancestor that the two
// share.
//
// A node's dominators stay among its ancestors, however old the parents were that a lift saw. So
// threads can share a *wave* of nodes, in file order and without locks, and the result does not
// depend on their timing. A node is checked again if an ancestor was lifted in its wave or later.
#include "analysis/figures/lifting.hpp"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <utility>
#include <vector>

#include "graph/parents_first.hpp"
#include "graph/prefetch.hpp"

namespace heapsnap {
namespace {

enum class Wave : std::uint8_t { none, first };
constexpr std::uint8_t kPassed = 128;  // added to a wave by choose_unchecked()
constexpr std::size_t kWavesOfFirstPass = 16;
constexpr std::size_t kNodesPerThread = 1 << 12;

// Real heaps take under two steps for each node and edge, and under ten passes.
constexpr std::size_t kStepsPerItem = 3;
constexpr int kMostPasses = 20;
constexpr std::size_t kPrefetchedAhead = 32;

// std::atomic_ref is still missing from Apple's library.
template <class T>
T load_shared(const T& place) {
  T value{};
  __atomic_load(&place, &value, __ATOMIC_RELAXED);
  return value;
}

template <class T>
void store_shared(T& place, T value) {
  __atomic_store(&place, &value, __ATOMIC_RELAXED);
}

template <class T>
bool replace_shared(T& place, T expected, T value) {
  return __atomic_compare_exchange(&place, &expected, &value, false, __ATOMIC_RELAXED,
                                   __ATOMIC_RELAXED);
}

/// What the threads share.
struct Lifting {
  const EssentialEdges& essential;
  NodeColumn<NodeIndex>& parents;
  NodeSet unchecked;
  NodeColumn<Wave> lifted_in;
  std::atomic<std::int64_t> steps_left;
  std::atomic<bool> has_lifted = false;
  Wave wave = Wave::first;
  int waves_so_far = 0;
  /// Checks a node's edges as soon as it is lifted. A list with links both ways would otherwise
  /// need a pass for each of its nodes.
  bool follows_lifts = false;
};

/// One thread's part. It keeps the ancestors of the node whose edges it is checking, most of which
/// the next node in the file shares.
class alignas(64) Lifter {
 public:
  explicit Lifter(Lifting& shared)
      : shared_(shared), graph_(shared.essential.graph), on_path_(graph_.node_count()) {
    path_.push_back(graph_.root);
    on_path_.insert(graph_.root);
  }

  void check_nodes(std::size_t start, std::size_t end) {
    // A path from an earlier wave would hide that wave's lifts.
    if (std::exchange(wave_, shared_.waves_so_far) != shared_.waves_so_far) {
      cut_path_after(graph_.root);
    }
    shared_.unchecked.for_each(start, end, [&](NodeIndex node) { check_edges(node); });
    while (!lifted_.empty()) {
      const NodeIndex node = lifted_.back();
      lifted_.pop_back();
      check_edges(node);
    }
  }

 private:
  static constexpr std::int64_t kStepsPerReport = 1 << 14;

  void check_edges(NodeIndex source) {
    const IndexRange<EdgeIndex> edges = graph_.edges(source);
    if (edges.empty() || !may_go_on()) return;
    const NodeIndex* const parents = shared_.parents.data();
    const NodeIndex* const targets = graph_.edge_targets.data();
    // The edges of a plain list or tree fit, and need no path to show it.
    if (!on_path_.contains(load_shared(parents[raw(source)])) || path_.size() == 1) {
      const auto is_to_child = [&](EdgeIndex edge) {
        const NodeIndex parent = load_shared(parents[raw(targets[raw(edge)])]);
        return parent == source || parent == graph_.root;
      };
      if (std::all_of(edges.begin(), edges.end(), is_to_child)) return;
    }
    move_to(source);
    const std::size_t last_edge = graph_.edge_count() - 1;
    for (const EdgeIndex edge : edges) {
      prefetch(parents + raw(targets[std::min(raw(edge) + kPrefetchedAhead, last_edge)]));
      const NodeIndex target = targets[raw(edge)];
      if (!on_path_.contains(load_shared(parents[raw(target)]))) [[unlikely]] {
        if (shared_.essential.contains(source, edge, target) && may_go_on()) lift(target);
      }
    }
    steps_ += static_cast<std::int64_t>(edges.size() / 2);
  }

  bool may_go_on() {
    if (steps_ < kStepsPerReport) return true;
    if (shared_.steps_left.fetch_sub(steps_) < steps_) return false;
    steps_ = 0;
    return true;
  }

  void move_to(NodeIndex node) {
    climbed_.clear();
    for (; !on_path_.contains(node); node = load_shared(shared_.parents[node])) {
      climbed_.push_back(node);
    }
    cut_path_after(node);
    for (std::size_t position = climbed_.size(); position-- != 0;) {
      path_.push_back(climbed_[position]);
      on_path_.insert(climbed_[position]);
    }
    steps_ += std::ssize(climbed_);
    // Such a heap is mostly one list, on which Semi-NCA is the faster.
    if (path_.size() > graph_.node_count() / 8 + kStepsPerReport) shared_.steps_left = -1;
  }

  void cut_path_after(NodeIndex node) {
    for (; path_.back() != node; path_.pop_back()) on_path_.erase(path_.back());
  }

  void lift(NodeIndex node) {
    NodeIndex parent{};
    NodeIndex ancestor{};
    do {
      ancestor = parent = load_shared(shared_.parents[node]);
      for (; !on_path_.contains(ancestor); ++steps_) {
        ancestor = load_shared(shared_.parents[ancestor]);
      }
    } while (!replace_shared(shared_.parents[node], parent, ancestor));
    store_shared(shared_.lifted_in[node], shared_.wave);
    if (!shared_.has_lifted.load(std::memory_order_relaxed)) shared_.has_lifted = true;
    if (shared_.follows_lifts) lifted_.push_back(node);
  }

  Lifting& shared_;
  const Graph& graph_;
  NodeSet on_path_;
  std::vector<NodeIndex> path_;
  std::vector<NodeIndex> climbed_;
  std::vector<NodeIndex> lifted_;
  int wave_ = 0;
  std::int64_t steps_ = 0;
};

// Slices start at multiples of 64 from `start`, so from 0 they share no word of a NodeSet.
template <class Job>
void for_each_slice(std::size_t start, std::size_t end, std::size_t workers, Task& task,
                    const Job& job) {
  const std::size_t size = 64 * std::clamp<std::size_t>((end - start) >> 12, 1, 512);
  task.for_each((end - start + size - 1) / size, workers, [&](std::size_t at, std::size_t worker) {
    task.poll();
    job(start + at * size, std::min(start + (at + 1) * size, end), worker);
  });
}

// Gives each node the latest wave in which it or an ancestor was lifted, and compares its own.
void choose_unchecked(Lifting& lifting, std::size_t wave_size, std::size_t workers, Task& task) {
  Wave* const lifted_in = lifting.lifted_in.data();
  const NodeIndex* const parents = lifting.parents.data();
  const std::size_t node_count = lifting.parents.size();
  const auto wave_of = [=](NodeIndex node) { return load_shared(lifted_in[raw(node)]); };
  const auto is_passed = [=](NodeIndex node) { return raw(wave_of(node)) >= kPassed; };
  const auto inherit = [=](NodeIndex node, NodeIndex parent) {
    const auto own = static_cast<Wave>(raw(wave_of(node)) | kPassed);
    store_shared(lifted_in[raw(node)], std::max(own, wave_of(parent)));
  };
  inherit(lifting.essential.graph.root, lifting.essential.graph.root);
  lifting.unchecked.clear();
  for_each_slice(0, node_count, workers, task, [&](std::size_t start, std::size_t end, auto) {
    ParentsFirst walk(lifting.parents);
    // Some of the slice may have been checked in the next wave. Checking again does no harm.
    const auto checked_in = static_cast<Wave>((start / wave_size + 1) | kPassed);
    for (std::size_t at = start; at < end; ++at) {
      prefetch(lifted_in + raw(parents[std::min(at + kPrefetchedAhead, node_count - 1)]));
      const auto node = static_cast<NodeIndex>(at);
      walk.settle(node, is_passed, inherit);
      if (wave_of(node) >= checked_in) lifting.unchecked.insert(node);
    }
  });
  std::ranges::fill(lifting.lifted_in, Wave::none);
}

}  // namespace

bool lift_to_dominators(const EssentialEdges& essential, SpanningTree& tree, Task& task) {
  const std::size_t node_count = essential.graph.node_count();
  Lifting lifting{
      essential, tree.parents, tree.reached.copy(), NodeColumn<Wave>(node_count),
      static_cast<std::int64_t>(kStepsPerItem * (node_count + essential.graph.edge_count()))};
  std::vector<Lifter> lifters;
  while (lifters.size() < std::min<std::size_t>(task.threads(), node_count / kNodesPerThread + 1)) {
    lifters.emplace_back(lifting);
  }

  for (int pass = 0; pass < kMostPasses; ++pass) {
    const std::size_t wave_size = pass == 0 ? node_count / kWavesOfFirstPass + 1 : node_count;
    lifting.follows_lifts = pass != 0;
    for (std::size_t start = 0; start < node_count; start += wave_size) {
      lifting.wave = static_cast<Wave>(start / wave_size + 1);
      ++lifting.waves_so_far;
      for_each_slice(start, std::min(start + wave_size, node_count), lifters.size(), task,
                     [&](std::size_t first, std::size_t end, std::size_t worker) {
                       lifters[worker].check_nodes(first, end);
                     });
      if (lifting.steps_left < 0) return false;
    }
    if (!lifting.has_lifted.exchange(false)) return true;
    choose_unchecked(lifting, wave_size, lifters.size(), task);
  }
  return false;
}

}  // namespace heapsnap
