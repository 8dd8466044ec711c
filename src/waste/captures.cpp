// Variables that a scope keeps for its closures, though no closure that is left can use them.
// The rule is that of DevTools' context analysis.
#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "analysis/values/primitives.hpp"
#include "engines/module_names.hpp"
#include "engines/v8_names.hpp"
#include "waste/finders.hpp"

namespace heapsnap {
namespace {

constexpr std::int64_t kWholeScriptScopeId = -2;
constexpr std::int64_t kFinishedGenerator = -1;

NodeIndex part_of(const Graph& graph, NodeIndex node, std::string_view name) {
  return node == kNoNode ? kNoNode : graph.follow(node, EdgeType::internal, name);
}

std::optional<std::int64_t> scope_id_of(const Graph& graph, NodeIndex node) {
  return node == kNoNode ? std::nullopt : integer_attribute(graph, node, "scope_id");
}

// Graph::scopes, for looking up. A *scope* here is a position in that list.
class ScopeTable {
 public:
  /// For each scope that declares any, the positions of its variables.
  using Uses = std::map<std::size_t, std::set<std::uint32_t>>;

  explicit ScopeTable(const Graph& graph) : graph_(graph) {
    starts_.push_back({0, 0});
    for (const Scope& scope : graph.scopes) {
      by_id_[{scope.script, scope.id}] = starts_.size() - 1;
      starts_.push_back(
          {starts_.back().variable + scope.variable_count, starts_.back().use + scope.use_count});
    }
    for (const Scope& scope : graph.scopes) {
      if (scope.depth == 0 && scripts_.insert(scope.script).second) add_scope_infos(scope.script);
    }
  }

  std::optional<std::size_t> find(NodeIndex script, std::optional<std::int64_t> id) const {
    const auto found = id ? by_id_.find({script, *id}) : by_id_.end();
    return found == by_id_.end() ? std::nullopt : std::optional(found->second);
  }

  std::optional<std::size_t> scope_of_info(NodeIndex info) {
    // A block's info is not listed by its script, but one around it is.
    std::vector<NodeIndex> inner;
    NodeIndex outer = info;
    for (; outer != kNoNode && scripts_by_info_.emplace(outer, kNoNode).second;
         outer = outer_info(outer)) {
      inner.push_back(outer);
    }
    const NodeIndex script = outer == kNoNode ? kNoNode : scripts_by_info_.at(outer);
    for (const NodeIndex each : inner) scripts_by_info_[each] = script;
    return find(script, scope_id_of(graph_, info));
  }

  std::span<const StringIndex> variables(std::size_t scope) const {
    return std::span(graph_.scope_variables)
        .subspan(starts_[scope].variable, graph_.scopes[scope].variable_count);
  }

  /// What a function's code mentions, with that of all the functions within it.
  const Uses& uses(std::size_t function) {
    const auto [entry, is_new] = uses_.try_emplace(function);
    if (!is_new) return entry->second;
    const std::vector<Scope>& scopes = graph_.scopes;
    std::size_t end = function + 1;
    while (end < scopes.size() && scopes[end].depth > scopes[function].depth) ++end;
    for (std::size_t use = starts_[function].use; use < starts_[end].use; ++use) {
      const auto [id, variable] = graph_.scope_uses[use];
      if (const auto declarer = find(scopes[function].script, id))
        entry->second[*declarer].insert(variable);
    }
    return entry->second;
  }

 private:
  struct Start {
    std::size_t variable;
    std::size_t use;
  };

  NodeIndex outer_info(NodeIndex info) const {
    const bool is_outermost = scope_id_of(graph_, info) == kWholeScriptScopeId;
    return is_outermost ? kNoNode : part_of(graph_, info, "outer_scope_info");
  }

  void add_scope_infos(NodeIndex script) {
    const NodeIndex list = part_of(graph_, script, "infos");
    if (list == kNoNode) return;
    const NodeIndex evaluator = part_of(graph_, script, "eval_from_scope_info");
    const auto is_info = [&](NodeIndex node) {
      return node != kNoNode && graph_.name(node) == "system / ScopeInfo";
    };
    for (const EdgeIndex edge : graph_.edges(list)) {
      const NodeIndex item = graph_.edge_targets[edge];
      NodeIndex info = is_info(item) ? item : part_of(graph_, item, v8::kOwnScopeInfoEdge);
      // A function that was never compiled has only the info of the scope around it.
      if (!is_info(info) &&
          scope_id_of(graph_, item).value_or(kWholeScriptScopeId) != kWholeScriptScopeId) {
        info = part_of(graph_, item, "raw_outer_scope_info_or_feedback_metadata");
      }
      while (is_info(info) && info != evaluator && scripts_by_info_.emplace(info, script).second)
        info = outer_info(info);
    }
  }

  const Graph& graph_;
  std::vector<Start> starts_;
  std::map<std::pair<NodeIndex, std::int64_t>, std::size_t> by_id_;
  std::set<NodeIndex> scripts_;
  std::unordered_map<NodeIndex, NodeIndex> scripts_by_info_;
  std::unordered_map<std::size_t, Uses> uses_;
};

class CaptureFinder {
 public:
  struct Unused {
    EdgeIndex edge;
    std::size_t scope;
  };

  CaptureFinder(const Graph& graph, Task& task) : graph_(graph), task_(task), table_(graph) {}

  std::vector<Unused> run() && {
    std::vector<NodeIndex> closures;
    std::vector<NodeIndex> generators;
    for (const NodeIndex node : graph_.nodes()) {
      task_.poll(raw(node));
      const NodeType type = graph_.node_types[node];
      if (type == NodeType::closure) closures.push_back(node);
      if (type != NodeType::object) continue;
      if (v8::is_context(graph_.name(node))) {
        add_context(node);
      } else if (part_of(graph_, node, "continuation") != kNoNode) {
        generators.push_back(node);
      }
    }
    std::set<NodeIndex> finished_modules;
    for (const NodeIndex generator : generators) {
      const NodeIndex function = part_of(graph_, generator, v8::kGeneratorFunctionEdge);
      if (integer_attribute(graph_, generator, "continuation") != kFinishedGenerator) {
        mark_uses(function, part_of(graph_, generator, v8::kContextEdge));
      } else if (scope_id_of(graph_, part_of(graph_, function, v8::kSharedEdge)) ==
                 kWholeScriptScopeId) {
        finished_modules.insert(function);
      }
    }
    for (const NodeIndex closure : closures) {
      if (!finished_modules.contains(closure))
        mark_uses(closure, part_of(graph_, closure, v8::kContextEdge));
    }
    return list_unused();
  }

 private:
  struct Context {
    NodeIndex outer;
    std::optional<std::size_t> scope;
    std::set<StringIndex> used{};
    std::set<std::size_t> functions{};  // whose uses are marked, here and further out
  };

  void add_context(NodeIndex node) {
    contexts_.emplace(node,
                      Context{part_of(graph_, node, v8::kOuterContextEdge),
                              table_.scope_of_info(part_of(graph_, node, v8::kScopeInfoEdge))});
  }

  void mark_uses(NodeIndex function, NodeIndex context) {
    task_.poll(++step_);
    const NodeIndex shared = part_of(graph_, function, v8::kSharedEdge);
    const std::optional<std::size_t> own =
        table_.find(part_of(graph_, shared, "script"), scope_id_of(graph_, shared));
    if (!own) return;
    const ScopeTable::Uses& uses = table_.uses(*own);
    for (auto entry = contexts_.find(context);
         entry != contexts_.end() && entry->second.functions.insert(*own).second;
         entry = contexts_.find(entry->second.outer)) {
      const auto used = entry->second.scope ? uses.find(*entry->second.scope) : uses.end();
      if (used == uses.end()) continue;
      const std::span<const StringIndex> names = table_.variables(used->first);
      for (const std::uint32_t variable : used->second) {
        if (variable < names.size()) entry->second.used.insert(names[variable]);
      }
    }
  }

  std::vector<Unused> list_unused() const {
    std::vector<Unused> unused;
    std::unordered_map<std::size_t, std::set<StringIndex>> declared;
    for (const auto& [node, context] : contexts_) {
      if (!context.scope) continue;
      const std::span<const StringIndex> names = table_.variables(*context.scope);
      const auto& own =
          declared.try_emplace(*context.scope, names.begin(), names.end()).first->second;
      for (const EdgeIndex edge : graph_.edges(node)) {
        const StringIndex name{graph_.edge_names[edge]};
        if (graph_.edge_types[edge] == EdgeType::context && own.contains(name) &&
            !context.used.contains(name)) {
          unused.push_back({edge, *context.scope});
        }
      }
    }
    return unused;
  }

  const Graph& graph_;
  Task& task_;
  ScopeTable table_;
  std::map<NodeIndex, Context> contexts_;
  std::size_t step_ = 0;
};

}  // namespace

void find_unused_captures(const Heap& heap, Task& task, WasteLedger& ledger) {
  static constexpr Remedy kClearVariable{
      WasteKind::unused_captures,
      "No closure that is left uses this variable: set it to null, or give it a block of its own."};
  const Graph& graph = heap.graph();
  if (graph.scopes.empty()) return;
  const std::vector<CaptureFinder::Unused> unused = CaptureFinder(graph, task).run();
  EdgeSet cut(graph.edge_count());
  for (const auto& [edge, scope] : unused) cut.insert(edge);
  const NodeSet survivors =
      ledger.find_survivors([&](EdgeIndex edge) { return cut.contains(edge); });
  for (const auto& [edge, scope] : unused) {
    const NodeIndex value = graph.edge_targets[edge];
    if (!heap.path_tree(task).reaches(value)) continue;
    ledger.record_named(kClearVariable, true, value, ledger.take_all_but(survivors, value),
                        graph.edge_text(edge), scope);
  }
}

}  // namespace heapsnap
