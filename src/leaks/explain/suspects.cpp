#include "leaks/explain/suspects.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <ranges>
#include <span>
#include <string>
#include <utility>

#include "leaks/explain/fingerprint.hpp"
#include "leaks/judge/excuses.hpp"

namespace heapsnap::leaks {
namespace {

// A pile is a suspect from this part of the heap up.
constexpr std::uint64_t kHeapParts = 20;
constexpr std::size_t kFewestInPile = 10;
constexpr std::size_t kMostSearched = 100;
constexpr int kLongestSuspectLink = 4;

struct Pile {
  std::vector<NodeIndex> nodes;
  std::uint64_t size = 0;
  std::size_t first_position = 0;  ///< of the first node, in the dominator tree
};

class SuspectSearch {
 public:
  SuspectSearch(LastSnapshot& only, Task& task)
      : only_(only),
        graph_(only.graph()),
        task_(task),
        least_size_(std::max<std::uint64_t>(1, graph_.total_self_size / kHeapParts)),
        unclaimed_(graph_.node_count()) {}

  std::vector<Draft> run() && {
    find_detached_trees();
    find_piles();
    std::vector<Draft> drafts;
    drafts.reserve(drafts_.size());
    for (auto& [key, draft] : drafts_) drafts.push_back(std::move(draft));
    return drafts;
  }

 private:
  bool is_engines(NodeIndex node) const {
    const Tier tier = only_.tree.tier(node);
    return only_.traits.role(node) == Role::code || (tier >= Tier::code && tier < Tier::tooling);
  }

  // Each detached node counts for the place through which the program holds its tree.
  void find_detached_trees() {
    NodeColumn<NodeIndex> tops(graph_.node_count(), kNoNode);
    std::map<Place, Pile> piles;
    for (const NodeIndex node : only_.tree.order()) {
      task_.poll(raw(node));
      if (node == graph_.root || is_engines(node)) continue;
      tops[node] = tops[only_.tree.parent(node)];
      if (tops[node] == kNoNode && is_detached_dom(graph_, node)) {
        tops[node] = node;
        piles[only_.places.slot_of(node)].nodes.push_back(node);
      }
      if (tops[node] != kNoNode)
        piles[only_.places.slot_of(tops[node])].size += graph_.self_sizes[node];
    }
    for (const auto& [place, pile] : piles)
      add(pile, "is detached from the document, but still held", pile.nodes.front());
  }

  // From the leaves of the dominator tree up, each pile claims its bytes, so that the objects above
  // it are not suspects for its sake.
  void find_piles() {
    const DominatorTree& tree = only_.heap().dominator_tree(task_);
    const NodeColumn<NodeIndex>& dominators = only_.heap().dominators(task_);
    for (std::size_t at = tree.preorder.size(); at-- > 0;) {
      task_.poll(at);
      const NodeIndex node = tree.preorder[at];
      if (is_engines(node) || only_.tree.tier(node) == Tier::missing) continue;
      unclaimed_[node] += graph_.self_sizes[node];
      if (unclaimed_[node] >= least_size_ && only_.traits.role(node) != Role::store) {
        claim(tree, at);
      }
      if (node != graph_.root) unclaimed_[dominators[node]] += unclaimed_[node];
    }
  }

  // The nodes that the one at this position dominates directly, or through its stores, by shape and
  // place.
  std::map<Hash, Pile> children_of(const DominatorTree& tree, std::size_t position) {
    std::map<Hash, Pile> piles;
    const std::size_t end = position + tree.subtree_counts[tree.preorder[position]];
    for (std::size_t at = position + 1; at < end;) {
      const std::size_t position_of_child = at;
      const NodeIndex child = tree.preorder[at];
      const Role role = only_.traits.role(child);
      at += role == Role::store ? 1 : tree.subtree_counts[child];
      if (role > Role::value || unclaimed_[child] == 0) continue;
      Pile& pile = piles[combine(only_.traits.shape(child), raw(only_.places.slot_of(child)))];
      if (pile.nodes.empty()) pile.first_position = position_of_child;
      pile.nodes.push_back(child);
      pile.size += unclaimed_[child];
    }
    return piles;
  }

  void claim(const DominatorTree& tree, std::size_t position) {
    const NodeIndex node = tree.preorder[position];
    std::map<Hash, Pile> piles = children_of(tree, position);
    const std::uint64_t size = std::exchange(unclaimed_[node], 0);
    const Role role = only_.traits.role(node);
    bool has_pile = false;
    for (const Pile& pile : std::views::values(piles)) {
      const NodeIndex first = pile.nodes.front();
      const bool is_large = pile.size >= least_size_ || 2 * pile.size >= size;
      const bool is_programs = is_js_object(role) || is_made_by_program(only_.traits.role(first));
      if (pile.nodes.size() < kFewestInPile || !is_large || !is_programs) continue;
      has_pile = true;
      if (!is_detached_dom(graph_, first))
        add(pile, "piles up under one holder", best_named_in(tree, pile));
    }
    if (has_pile || role > Role::value || !is_held_by_program(node)) return;
    if (is_inner_link(node) && 2 * graph_.self_sizes[node] < size) {
      unclaimed_[node] = size;
      return;
    }
    // Otherwise it is large in itself, or a chain, or like a global only a sum of many things.
    if (piles.empty() || 2 * graph_.self_sizes[node] >= size) {
      add({{node}, size}, "is large", node);
    } else if (Pile chain{links_below(tree, position), size}; chain.nodes.size() >= kFewestInPile) {
      add(chain, "forms a long chain", node);
    }
  }

  // A chain is claimed whole, at its head.
  bool is_inner_link(NodeIndex node) const {
    const NodeColumn<NodeIndex>& dominators = only_.heap().dominators(task_);
    NodeIndex above = dominators[node];
    for (int left = kLongestSuspectLink; left > 0 && above != graph_.root; --left) {
      if (only_.traits.shape(above) == only_.traits.shape(node)) return true;
      above = dominators[above];
    }
    return false;
  }

  // The unclaimed nodes of one shape from this position down, each below the one before.
  std::vector<NodeIndex> links_below(const DominatorTree& tree, std::size_t position) const {
    std::vector<NodeIndex> links{tree.preorder[position]};
    if (only_.traits.is_generic(links.front())) return links;
    const Hash shape = only_.traits.shape(links.front());
    std::size_t end = position + tree.subtree_counts[links.front()];
    for (std::size_t at = position + 1; at < end; ++at) {
      const NodeIndex node = tree.preorder[at];
      if (unclaimed_[node] == 0) {
        at += tree.subtree_counts[node] - 1;
      } else if (only_.traits.shape(node) == shape) {
        links.push_back(node);
        end = at + tree.subtree_counts[node];
      }
    }
    return links;
  }

  // Listeners and bound functions are all alike, so one of the program's classes below may serve.
  NodeIndex best_named_in(const DominatorTree& tree, const Pile& pile) const {
    const NodeIndex first = pile.nodes.front();
    if (naming_weight(only_, first) >= kOwnClassWeight) return first;
    const std::size_t count = std::min<std::size_t>(tree.subtree_counts[first], kMostSearched);
    const auto below = std::span(tree.preorder.data() + pile.first_position, count);
    const auto weight = [&](NodeIndex node) {
      return only_.tree.tier(node) == only_.tree.tier(first) ? naming_weight(only_, node) : 0;
    };
    const NodeIndex best = *std::ranges::max_element(below, {}, weight);
    return weight(best) >= kOwnClassWeight ? best : first;
  }

  bool is_held_by_program(NodeIndex node) const {
    const Role role = only_.traits.role(only_.tree.parent(node));
    return is_made_by_program(role) || role == Role::store || role == Role::value;
  }

  void add(const Pile& pile, std::string_view reason, NodeIndex example) {
    const NodeIndex first = pile.nodes.front();
    const auto shown = std::span(pile.nodes).first(std::min(pile.nodes.size(), kExampleCount));
    const Hash mark = fingerprint(only_, first, example);
    Sighting sighting{example, only_.tree.edge(example), {shown.begin(), shown.end()}};
    if (example != first) sighting.instances = {example};
    const auto [entry, is_new] = drafts_.try_emplace(mark);
    Draft& draft = entry->second;
    if (is_new) {
      draft.leak = describe(only_, sighting, mark, task_);
      draft.aliases = {fingerprint(only_, pile.nodes.back(), example)};
      const std::string_view excuse =
          excuse_for_holder(only_, first, {.is_modest = true, .is_data = false});
      draft.is_excused = !excuse.empty();
      draft.leak.reason = draft.is_excused ? excuse : reason;
    }
    draft.members.insert(draft.members.end(), pile.nodes.begin(), pile.nodes.end());
    Leak& leak = draft.leak;
    leak.growth_count += static_cast<std::int64_t>(pile.nodes.size());
    leak.growth_size += static_cast<std::int64_t>(pile.size);
    leak.counts = {leak.growth_count};
    leak.sizes = {leak.growth_size};
  }

  LastSnapshot& only_;
  const Graph& graph_;
  Task& task_;
  const std::uint64_t least_size_;
  NodeColumn<std::uint64_t> unclaimed_;
  std::map<Hash, Draft> drafts_;
};

}  // namespace

std::vector<Draft> draft_suspects(LastSnapshot& only, Task& task) {
  return SuspectSearch(only, task).run();
}

}  // namespace heapsnap::leaks
