#include "leaks/census/matching.hpp"

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "analysis/compare/id_matching.hpp"
#include "engines/v8_names.hpp"
#include "graph/bit_set.hpp"

namespace heapsnap::leaks {
namespace {

constexpr std::size_t kLongestFixedList = 64;

class StructureMatcher {
 public:
  StructureMatcher(const Traits& earlier, const Traits& last)
      : earlier_(earlier),
        last_(last),
        partners_(earlier.graph().node_count(), kNoNode),
        paired_(earlier.graph().node_count()),
        taken_(last.graph().node_count()) {}

  Partners run(Task& task) && {
    pair(earlier_.graph().root, last_.graph().root);
    // Guesses by position wait until names have paired all that they can.
    std::size_t next_guess = 0;
    for (std::size_t next = 0; next < queue_.size(); ++next) {
      task.poll(next);
      pair_children(queue_[next].first, queue_[next].second);
      for (; next + 1 == queue_.size() && next_guess < guesses_.size(); ++next_guess) {
        pair(guesses_[next_guess].first, guesses_[next_guess].second);
      }
    }
    return std::move(partners_);
  }

 private:
  struct Child {
    Hash key;
    EdgeIndex edge;
    bool is_named;
  };

  static void list_children(const Traits& traits, NodeIndex node, const NodeSet& done,
                            std::vector<Child>& children) {
    const Graph& graph = traits.graph();
    children.clear();
    NodeIndex previous = kNoNode;
    for (const EdgeIndex edge : graph.edges(node)) {
      const NodeIndex child = graph.edge_targets[edge];
      const NodeIndex before = std::exchange(previous, child);
      if (done.contains(child) || graph.edge_types[edge] == EdgeType::weak) continue;
      if (traits.role(child) == Role::value || traits.role(child) == Role::code) continue;
      if (node == graph.root && graph.edge_types[edge] == EdgeType::shortcut) {
        children.push_back({traits.family(child), edge, true});
      } else if (traits.is_written_in_source(edge) || traits.rough_label(edge) != kEntryLabel) {
        children.push_back({combine(traits.exact_label(edge), traits.family(child)), edge, true});
      } else if (traits.role(node) == Role::store && before != kNoNode &&
                 graph.node_types[before] == NodeType::string) {
        // In a Map's table, a value follows its key.
        children.push_back(
            {combine(hash_text(graph.name(before)), traits.family(child)), edge, false});
      } else {
        children.push_back({traits.shape(child), edge, false});
      }
    }
    std::ranges::sort(children, {}, [](const Child& c) { return std::pair(c.key, c.edge); });
  }

  void pair(NodeIndex ours, NodeIndex theirs) {
    if (paired_.contains(ours) || taken_.contains(theirs)) return;
    paired_.insert(ours);
    taken_.insert(theirs);
    queue_.emplace_back(ours, theirs);
    const Role role = last_.role(theirs);
    if (role != Role::store && role != Role::buffer) partners_[ours] = theirs;
  }

  void pair_children(NodeIndex ours, NodeIndex theirs) {
    list_children(earlier_, ours, paired_, our_children_);
    if (our_children_.empty()) return;
    list_children(last_, theirs, taken_, their_children_);
    for (auto at = our_children_.begin(); at != our_children_.end();) {
      const auto our_run = std::ranges::equal_range(our_children_, at->key, {}, &Child::key);
      const auto their_run = std::ranges::equal_range(their_children_, at->key, {}, &Child::key);
      if (!their_run.empty()) pair_runs(theirs, our_run, their_run);
      at = our_run.end();
    }
  }

  // Pairs the children of `holder` that have one key.
  void pair_runs(NodeIndex holder, std::span<const Child> ours, std::span<const Child> theirs) {
    const auto& our_targets = earlier_.graph().edge_targets;
    const auto& their_targets = last_.graph().edge_targets;
    const NodeIndex first = their_targets[theirs.front().edge];
    const bool is_unique = ours.size() == 1 && theirs.size() == 1;
    if (is_unique && (ours.front().is_named || last_.role(first) == Role::store)) {
      pair(our_targets[ours.front().edge], first);
      return;
    }
    // A short array of one length is likely a fixed list of parts. So are a page's realms.
    const bool is_fixed_list = is_js_object(last_.role(holder)) && ours.size() == theirs.size() &&
                               ours.size() <= kLongestFixedList;
    if (!is_unique && !is_fixed_list && !v8::is_native_context(last_.graph().name(first))) return;
    for (std::size_t at = 0; at < std::min(ours.size(), theirs.size()); ++at) {
      guesses_.emplace_back(our_targets[ours[at].edge], their_targets[theirs[at].edge]);
    }
  }

  const Traits& earlier_;
  const Traits& last_;
  Partners partners_;
  NodeSet paired_;
  NodeSet taken_;
  std::vector<std::pair<NodeIndex, NodeIndex>> queue_;
  std::vector<std::pair<NodeIndex, NodeIndex>> guesses_;
  std::vector<Child> our_children_;
  std::vector<Child> their_children_;
};

}  // namespace

Partners match_by_id(const Heap& earlier_heap, const Traits& earlier, const Heap& last_heap,
                     const Traits& last, Task& task) {
  Partners partners(earlier.graph().node_count(), kNoNode);
  const auto match = [&](std::span<const NodeIndex> ours, std::span<const NodeIndex> theirs) {
    // V8 gives a new object the id of a dead one whose address it takes.
    if (ours.size() == 1 && theirs.size() == 1 &&
        earlier.family(ours[0]) == last.family(theirs[0]) &&
        !has_fleeting_id(last.graph(), theirs[0])) {
      partners[ours[0]] = theirs[0];
    }
  };
  for_each_id(earlier_heap, last_heap, task, match);
  partners[earlier.graph().root] = last.graph().root;
  return partners;
}

Partners match_by_structure(const Traits& earlier, const Traits& last, Task& task) {
  return StructureMatcher(earlier, last).run(task);
}

}  // namespace heapsnap::leaks
