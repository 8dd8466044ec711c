// Dominators cannot say who owns what: whoever imports a module reaches its objects too, so that
// little is dominated by one file. Instead each owner's label spreads from its variables, and stops
// at what is plainly another's. Where two labels meet, the rest is shared. This runs in turns, from
// the best claim to the weakest, and each turn labels only what the earlier ones left.
#include "sources/ownership.hpp"

#include <map>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "analysis/figures/modules.hpp"
#include "engines/module_names.hpp"
#include "engines/v8_names.hpp"
#include "graph/bit_set.hpp"
#include "graph/sweep.hpp"

namespace heapsnap {
namespace {

class OwnerSearch {
 public:
  OwnerSearch(const Heap& heap, OwnerGrouping by, Task& task)
      : graph_(heap.graph()),
        modules_(heap.modules(task)),
        pairs_(heap.weak_map_pairs(task)),
        by_(by),
        task_(task),
        labels_(graph_.node_count()),
        settled_(graph_.node_count()) {}

  Ownership run() && {
    fence_runtime();
    claim_for_modules();
    spread();
    claim_for_globals();
    spread();
    claim_for_callbacks();
    spread();
    claim_rest_for_runtime();
    for (const NodeIndex node : graph_.nodes()) {
      owners_[labels_[node]].size += graph_.self_sizes[node];
      ++owners_[labels_[node]].count;
    }
    return {std::move(owners_), std::move(labels_)};
  }

 private:
  using Label = std::uint32_t;
  static constexpr Label kUnknown = 0;
  static constexpr Label kShared = 1;
  static constexpr Label kGlobals = 2;
  static constexpr Label kRuntime = 3;

  Label label_of(const ModuleFile& file) {
    if (file.is_runtime) return kRuntime;
    const auto [known, is_new_file] = labels_by_file_.try_emplace(&file);
    if (!is_new_file) return known->second;
    const bool is_own = file.package.empty();
    Owner owner{file.short_name, is_own ? OwnerKind::application : OwnerKind::package, file.name,
                file.package};
    if (by_ == OwnerGrouping::package) {
      owner.name = is_own ? "(application)" : file.package;
      owner.file.clear();
    }
    const auto [entry, is_new] =
        labels_by_name_.try_emplace(owner.name, static_cast<Label>(owners_.size()));
    if (is_new) owners_.push_back(std::move(owner));
    return known->second = entry->second;
  }

  // Labels a node for good, so that no other label passes through it.
  void settle(NodeIndex node, Label label) {
    if (!settled_.visit(node)) return;
    labels_[node] = label;
    if (label != kRuntime) pending_.add(node);
  }

  void offer(NodeIndex node, Label label) {
    if (settled_.contains(node) || labels_[node] == label || labels_[node] == kShared) return;
    if (labels_[node] == kUnknown) reached_.push_back(node);
    labels_[node] = labels_[node] == kUnknown ? label : kShared;
    pending_.add(node);
  }

  // Whether the program keeps the target for its own sake. A WeakMap's value goes with its key.
  bool is_keeping(NodeIndex source, EdgeIndex edge) const {
    const EdgeType type = graph_.edge_types[edge];
    if (type == EdgeType::weak || settled_.contains(graph_.edge_targets[edge])) return false;
    if (type == EdgeType::property) return !prototype_names_.contains(graph_.edge_names[edge]);
    return !pairs_.is_from_table(source, edge);
  }

  void spread() {
    pending_.drain(task_, [&](NodeIndex node) {
      for (const EdgeIndex edge : graph_.edges(node)) {
        if (is_keeping(node, edge)) offer(graph_.edge_targets[edge], labels_[node]);
      }
    });
    for (const NodeIndex node : reached_) settled_.insert(node);
    reached_.clear();
  }

  // Through these, everything leads to everything: code, shapes, realms with their built-ins, and
  // the embedder's live objects, such as the document.
  void fence_runtime() {
    for (const StringIndex name : IndexRange<StringIndex>(graph_.strings.size()))
      prototype_names_.insert_if(raw(name), graph_.strings[name] == v8::kPrototypeEdge);
    for (const NodeIndex node : graph_.nodes()) {
      task_.poll(raw(node));
      const NodeType type = graph_.node_types[node];
      if (type == NodeType::code || type == NodeType::object_shape || type == NodeType::synthetic) {
        settle(node, kRuntime);
      } else if (type == NodeType::hidden || type == NodeType::native) {
        const std::string_view name = graph_.name(node);
        if (name == v8::kMap || name == v8::kEsModule) settle(node, kRuntime);
        if (v8::is_native_context(name)) fence_realm(node);
      }
    }
    flood([&](NodeIndex node) {
      const NodeType type = graph_.node_types[node];
      const bool is_embedders = type == NodeType::native && !modules_.root(node) &&
                                graph_.detachedness[node] != Detachedness::detached &&
                                !graph_.name(node).starts_with(v8::kSystemPrefix);
      if (is_embedders) settle(node, kRuntime);
      return is_embedders || type == NodeType::synthetic;
    });
  }

  void fence_realm(NodeIndex realm) {
    settle(realm, kRuntime);
    for (const EdgeIndex edge : graph_.edges(realm)) {
      const NodeIndex part = graph_.edge_targets[edge];
      if (graph_.edge_types[edge] == EdgeType::weak || modules_.root(part)) continue;
      settle(part, kRuntime);
      if (v8::is_among(graph_.edge_text(edge), v8::kGlobalEdges)) globals_.push_back(part);
    }
  }

  // Visits each node once that strong edges lead to from the root, as far as `enter` allows.
  template <class Enter>
  void flood(const Enter& enter) {
    Sweep pending(graph_.node_count());
    pending.add(graph_.root);
    NodeSet seen(graph_.node_count());
    pending.drain(task_, [&](NodeIndex source) {
      for (const EdgeIndex edge : graph_.edges(source)) {
        const NodeIndex node = graph_.edge_targets[edge];
        if (graph_.edge_types[edge] != EdgeType::weak && seen.visit(node) && enter(node))
          pending.add(node);
      }
    });
  }

  bool is_object(NodeIndex node) const {
    return node != kNoNode && (graph_.node_types[node] == NodeType::object ||
                               graph_.node_types[node] == NodeType::closure);
  }

  // The object that a root exports, and for CommonJS its members.
  std::vector<NodeIndex> exports_of(NodeIndex node, const ModuleRoot& root) const {
    if (root.kind == ModuleRoot::Kind::scope) return {};
    const bool is_binding = root.kind == ModuleRoot::Kind::binding;
    const NodeIndex value = is_binding ? graph_.follow(node, EdgeType::internal, v8::kValueEdge)
                                       : graph_.follow(node, EdgeType::property, nodejs::kExports);
    if (!is_object(value)) return {};
    std::vector<NodeIndex> exported{value};
    if (is_binding) return exported;
    for (const EdgeIndex edge : graph_.edges(value)) {
      const NodeIndex member = graph_.edge_targets[edge];
      if (graph_.edge_types[edge] == EdgeType::property && is_object(member) &&
          is_keeping(value, edge)) {
        exported.push_back(member);
      }
    }
    return exported;
  }

  // Node's modules, each after those that it required.
  std::vector<NodeIndex> dependencies_first() const {
    std::vector<NodeIndex> order;
    std::unordered_set<NodeIndex> entered;
    std::vector<std::pair<NodeIndex, bool>> stack;
    for (const auto& [node, root] : modules_.roots()) stack.emplace_back(node, false);
    while (!stack.empty()) {
      const auto [node, is_done] = stack.back();
      stack.pop_back();
      if (is_done) order.push_back(node);
      if (is_done || !entered.insert(node).second) continue;
      stack.emplace_back(node, true);
      const NodeIndex children = graph_.follow(node, EdgeType::property, nodejs::kChildren);
      if (children == kNoNode) continue;
      for (const EdgeIndex edge : graph_.edges(children)) {
        if (modules_.root(graph_.edge_targets[edge]))
          stack.emplace_back(graph_.edge_targets[edge], false);
      }
    }
    return order;
  }

  // What a module exports stays its own, whoever imports it or exports it again.
  void claim_for_modules() {
    for (const auto& [node, root] : modules_.roots()) {
      settled_.insert(node);
      labels_[node] = label_of(*root.file);
      if (!root.file->is_runtime) continue;
      for (const NodeIndex exported : exports_of(node, root)) settle(exported, kRuntime);
    }
    for (const NodeIndex node : dependencies_first()) {
      for (const NodeIndex exported : exports_of(node, *modules_.root(node)))
        settle(exported, labels_[node]);
    }
    for (const auto& [node, root] : modules_.roots()) {
      if (root.file->is_runtime) continue;
      for (const EdgeIndex edge : graph_.edges(node)) {
        const bool is_loaders =
            root.kind == ModuleRoot::Kind::commonjs && graph_.edge_text(edge) != nodejs::kExports;
        if (!is_loaders && is_keeping(node, edge))
          offer(graph_.edge_targets[edge], label_of(modules_.declarer(root, edge)));
      }
    }
  }

  // Functions are left out, since nearly all of those are built in.
  void claim_for_globals() {
    for (const NodeIndex global : globals_) {
      for (const EdgeIndex edge : graph_.edges(global)) {
        const NodeIndex value = graph_.edge_targets[edge];
        if (graph_.edge_types[edge] == EdgeType::property && is_keeping(global, edge) &&
            graph_.node_types[value] != NodeType::closure &&
            !graph_.edge_text(edge).starts_with("<symbol node:")) {
          offer(value, kGlobals);
        }
      }
    }
  }

  // The variables of functions that only the runtime holds, such as timers and listeners.
  void claim_for_callbacks() {
    for (const NodeIndex node : graph_.nodes()) {
      task_.poll(raw(node));
      if (settled_.contains(node)) continue;
      if (graph_.node_types[node] != NodeType::closure && !v8::is_context(graph_.name(node)))
        continue;
      if (const ModuleFile* file = modules_.file_of(node)) settle(node, label_of(*file));
    }
  }

  void claim_rest_for_runtime() {
    flood([&](NodeIndex node) {
      if (labels_[node] == kUnknown) labels_[node] = kRuntime;
      return graph_.node_types[node] != NodeType::synthetic ||
             !v8::is_among(graph_.name(node), v8::kStackRoots);
    });
  }

  const Graph& graph_;
  const Modules& modules_;
  const WeakMapPairs& pairs_;
  OwnerGrouping by_;
  Task& task_;
  std::vector<Owner> owners_{{"(unknown)", OwnerKind::unknown, "", ""},
                             {"(shared)", OwnerKind::shared, "", ""},
                             {"(globals)", OwnerKind::globals, "", ""},
                             {"(runtime)", OwnerKind::runtime, "", ""}};
  std::unordered_map<const ModuleFile*, Label> labels_by_file_;
  std::map<std::string, Label> labels_by_name_;
  NodeColumn<Label> labels_;
  NodeSet settled_;
  BitSet<std::uint32_t> prototype_names_{graph_.strings.size()};
  std::vector<NodeIndex> globals_;
  Sweep pending_{graph_.node_count()};
  std::vector<NodeIndex> reached_;  // in this turn
};

}  // namespace

Ownership find_ownership(const Heap& heap, OwnerGrouping by, Task& task) {
  task.together({[&] { heap.modules(task); }, [&] { heap.weak_map_pairs(task); }});
  task.begin("finding owners");
  return OwnerSearch(heap, by, task).run();
}

}  // namespace heapsnap
