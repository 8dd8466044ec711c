#include "leaks/holding_tree.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include "analysis/figures/edge_tiers.hpp"

namespace heapsnap::leaks {
namespace {

class HoldingSearch {
 public:
  HoldingSearch(const Traits& traits, const WeakMapPairs& pairs, const NodeSet& lasting,
                const EdgeSet* cut, Task& task)
      : traits_(traits),
        graph_(traits.graph()),
        pairs_(pairs),
        lasting_(lasting),
        cut_(cut),
        task_(task),
        settled_(graph_.node_count()),
        has_lasting_key_(graph_.node_count()),
        tree_{{},
              NodeColumn<NodeIndex>(graph_.node_count()),
              NodeColumn<EdgeIndex>(graph_.node_count()),
              NodeColumn<Hold>(graph_.node_count())} {}

  HoldingTree run() && {
    find_lasting_keys();
    tree_.order.reserve(graph_.node_count());
    tree_.holds[graph_.root] = Hold::global;
    waiting_[raw(Hold::global)].push_back(graph_.root);
    std::size_t next = 0;
    for (const Hold hold : {Hold::global, Hold::handle, Hold::code, Hold::tooling}) {
      for (const NodeIndex node : waiting_[raw(hold)]) {
        if (settled_.visit(node)) tree_.order.push_back(node);
      }
      for (; next < tree_.order.size(); ++next) {
        task_.poll(next);
        expand(tree_.order[next], hold);
      }
    }
    return std::move(tree_);
  }

 private:
  void find_lasting_keys() {
    lasting_.for_each([&](NodeIndex node) {
      task_.poll(raw(node));
      if (traits_.role(node) == Role::store || traits_.role(node) == Role::code) return;
      for (const EdgeIndex edge : graph_.edges(node)) {
        if (pairs_.is_pair(edge)) {
          has_lasting_key_.insert(graph_.edge_targets[edge]);
        }
      }
    });
  }

  Hold hold_through(NodeIndex source, EdgeIndex edge, NodeIndex target) const {
    if (traits_.role(target) == Role::code) return Hold::code;
    if (pairs_.is_pair(edge)) {
      // The edge's name has the table's id too, but ids may have been rewritten.
      const bool is_from_table = traits_.role(source) == Role::store;
      const bool is_chosen = is_from_table == has_lasting_key_.contains(target);
      return is_chosen ? Hold::global : Hold::code;
    }
    if (is_js_object(traits_.role(source))) return Hold::global;
    if (!tooling_excuse(traits_, source, edge).empty()) return Hold::tooling;
    switch (edge_tier(graph_, source, edge)) {
      case Tier::application: return Hold::global;
      case Tier::engine: return Hold::code;
      default: return Hold::handle;
    }
  }

  void expand(NodeIndex node, Hold current) {
    for (const EdgeIndex edge : graph_.edges(node)) {
      const NodeIndex target = graph_.edge_targets[edge];
      if (settled_.contains(target) || graph_.edge_types[edge] == EdgeType::weak) continue;
      if (cut_ != nullptr && cut_->contains(edge)) continue;
      const Hold hold = std::max(current, hold_through(node, edge, target));
      Hold& best = tree_.holds[target];
      if (best != Hold::unreached && best <= hold) continue;
      best = hold;
      tree_.parents[target] = node;
      tree_.edges[target] = edge;
      if (hold == current) {
        settled_.insert(target);
        tree_.order.push_back(target);
      } else {
        waiting_[raw(hold)].push_back(target);
      }
    }
  }

  const Traits& traits_;
  const Graph& graph_;
  const WeakMapPairs& pairs_;
  const NodeSet& lasting_;
  const EdgeSet* cut_;
  Task& task_;
  NodeSet settled_;
  NodeSet has_lasting_key_;
  std::array<std::vector<NodeIndex>, raw(Hold::tooling) + 1> waiting_;
  HoldingTree tree_;
};

}  // namespace

std::vector<EdgeIndex> HoldingTree::path_to(NodeIndex node) const {
  std::vector<EdgeIndex> path;
  for (; node != order.front(); node = parents[node]) path.push_back(edges[node]);
  std::ranges::reverse(path);
  return path;
}

HoldingTree grow_holding_tree(const Traits& traits, const WeakMapPairs& pairs,
                              const NodeSet& lasting, Task& task, const EdgeSet* cut) {
  return HoldingSearch(traits, pairs, lasting, cut, task).run();
}

std::string_view tooling_excuse(const Traits& traits, NodeIndex source, EdgeIndex edge) {
  const Graph& graph = traits.graph();
  if (traits.role(source) == Role::root) {
    if (edge_tier(graph, source, edge) == Tier::console) return kConsoleExcuse;
  } else if (graph.node_types[source] != NodeType::native) {
    return {};
  }
  const NodeIndex target = graph.edge_targets[edge];
  return traits.role(target) == Role::native ? excuse_for_native(class_part(graph.name(target)))
                                             : std::string_view{};
}

}  // namespace heapsnap::leaks
