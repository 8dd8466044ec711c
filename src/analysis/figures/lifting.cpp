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
#include <vector>

#include "graph/prefetch.hpp"

namespace heapsnap {
namespace {

enum class Wave : std::uint8_t { none, first };
constexpr std::uint8_t kPassed = 128;  // added to a wave by pass_waves_down()
constexpr std::size_t kWavesOfFirstPass = 16;
constexpr std::size_t kNodesPerThread = 1 << 12;

// Real heaps take under two steps for each node and edge, and under ten passes.
constexpr std::size_t kStepsPerItem = 3;
constexpr int kMostPasses = 20;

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
    cut_path_after(graph_.root);
    shared_.unchecked.for_each(start, end, [&](NodeIndex node) { check_edges(node); });
    while (!lifted_.empty()) {
      const NodeIndex node = lifted_.back();
      lifted_.pop_back();
      check_edges(node);
    }
  }

 private:
  static constexpr std::size_t kLookAhead = 32;
  static constexpr std::int64_t kStepsPerReport = 1 << 14;

  void check_edges(NodeIndex source) {
    const IndexRange<EdgeIndex> edges = graph_.edges(source);
    if (edges.empty() || !may_go_on()) return;
    move_to(source);
    const NodeIndex* const parents = shared_.parents.data();
    const NodeIndex* const targets = graph_.edge_targets.data();
    const std::size_t last_edge = graph_.edge_count() - 1;
    for (const EdgeIndex edge : edges) {
      prefetch(parents + raw(targets[std::min(raw(edge) + kLookAhead, last_edge)]));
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
  std::int64_t steps_ = 0;
};

void run_wave(std::vector<Lifter>& lifters, std::size_t start, std::size_t end, Task& task) {
  const std::size_t slice = std::clamp<std::size_t>((end - start) / 64, 1, 1 << 15);
  std::atomic<std::size_t> next = start;
  task.for_each(lifters.size(), [&](std::size_t thread) {
    for (std::size_t first = 0; (first = next.fetch_add(slice)) < end; task.poll()) {
      lifters[thread].check_nodes(first, std::min(first + slice, end));
    }
  });
}

// Gives each node the latest wave in which it or an ancestor was lifted.
void pass_waves_down(Lifting& lifting, Task& task) {
  const Graph& graph = lifting.essential.graph;
  Wave* const lifted_in = lifting.lifted_in.data();
  const NodeIndex* const parents = lifting.parents.data();
  const auto is_passed = [&](NodeIndex node) { return raw(lifted_in[raw(node)]) >= kPassed; };
  const auto inherit = [&](NodeIndex node) {
    const auto own = static_cast<Wave>(raw(lifted_in[raw(node)]) | kPassed);
    lifted_in[raw(node)] = std::max(own, lifted_in[raw(parents[raw(node)])]);
  };
  inherit(graph.root);
  std::vector<NodeIndex> waiting;
  for (const NodeIndex first : graph.nodes()) {
    task.poll(raw(first));
    for (NodeIndex node = parents[raw(first)]; !is_passed(node); node = parents[raw(node)]) {
      waiting.push_back(node);
    }
    for (; !waiting.empty(); waiting.pop_back()) inherit(waiting.back());
    inherit(first);
  }
}

void choose_unchecked(Lifting& lifting, std::size_t wave_size, Task& task) {
  pass_waves_down(lifting, task);
  Wave* const lifted_in = lifting.lifted_in.data();
  const std::size_t node_count = lifting.lifted_in.size();
  lifting.unchecked.clear();
  for (std::size_t start = 0; start < node_count; start += wave_size) {
    const auto wave = static_cast<Wave>((start / wave_size + 1) | kPassed);
    Wave* const end = lifted_in + std::min(start + wave_size, node_count);
    const auto is_late = [wave](Wave lifted) { return lifted >= wave; };
    for (Wave* at = lifted_in + start; (at = std::find_if(at, end, is_late)) != end; ++at) {
      lifting.unchecked.insert(static_cast<NodeIndex>(at - lifted_in));
    }
  }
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
      run_wave(lifters, start, std::min(start + wave_size, node_count), task);
      if (lifting.steps_left < 0) return false;
    }
    if (!lifting.has_lifted.exchange(false)) return true;
    choose_unchecked(lifting, wave_size, task);
  }
  return false;
}

}  // namespace heapsnap
