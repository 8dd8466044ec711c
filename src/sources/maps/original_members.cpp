#include "sources/maps/original_members.hpp"

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "analysis/figures/modules.hpp"
#include "engines/module_names.hpp"
#include "engines/v8_names.hpp"
#include "sources/heap_scopes.hpp"
#include "sources/maps/block_variables.hpp"

namespace heapsnap {
namespace {

struct MappedScope {
  const ScriptMap* map = nullptr;
  const js::Scope* scope = nullptr;
};

class MemberSearch {
 public:
  MemberSearch(const Heap& heap, const MapsByScriptId& maps, Task& task,
               const std::function<void(const OriginalMember&)>& report)
      : graph_(heap.graph()),
        modules_(heap.modules(task)),
        locations_(heap.node_locations(task)),
        maps_(maps),
        task_(task),
        report_(report) {}

  void run() {
    std::vector<bool> seen(graph_.locations.size());
    for (const auto [node, location] : graph_.located_nodes) {
      task_.poll(raw(node));
      if (!maps_.contains(graph_.locations[location].script_id)) continue;
      report_private_fields(node);
      if (seen[location] || graph_.node_types[node] != NodeType::closure) continue;
      seen[location] = true;
      const MappedScope function = function_of(node);
      if (function.scope == nullptr) continue;
      for (const auto& [info, scope] :
           match_scopes(graph_, node, *function.scope, function.map->file()->scopes()))
        scopes_.try_emplace(info, MappedScope{function.map, scope});
    }
    for (const NodeIndex node : graph_.nodes()) {
      task_.poll(raw(node));
      if (v8::is_context(graph_.name(node))) report_variables(node);
    }
  }

 private:
  MappedScope function_of(NodeIndex node) const {
    if (locations_[node] == 0) return {};
    const Location& at = graph_.locations[locations_[node] - 1];
    const auto map = maps_.find(at.script_id);
    if (map == maps_.end() || map->second->file() == nullptr) return {};
    return {map->second, map->second->file()->function_at({at.line, at.column})};
  }

  void report_variables(NodeIndex node) {
    const auto found = scopes_.find(graph_.follow(node, EdgeType::internal, v8::kScopeInfoEdge));
    if (found == scopes_.end()) return;
    const auto [map, scope] = found->second;
    std::vector<NamedEdge> variables;
    if (scope->kind == js::Scope::Kind::block)
      variables = name_block_variables(graph_, node, *scope, map->file()->tokens());
    for (const EdgeIndex edge : graph_.edges(node)) {
      if (graph_.edge_types[edge] == EdgeType::context)
        variables.emplace_back(edge, graph_.edge_text(edge));
    }
    for (const auto& [edge, name] : variables) {
      const auto declared = scope->declarations.find(name);
      if (declared == scope->declarations.end()) continue;
      const SourceMap::Segment* at =
          modules_.root(node) ? map->segment_of(declared->second) : nullptr;
      report_({edge, map->original_word(declared->second),
               at != nullptr ? std::string_view(map->data().sources[at->source].name) : ""});
    }
  }

  // The classes whose private fields a node has, in the order that it got them: the base's first.
  const std::vector<MappedScope>& classes_of(NodeIndex node) {
    const bool is_class = graph_.node_types[node] == NodeType::closure;
    const auto [entry, is_new] = classes_.try_emplace({locations_[node], is_class});
    if (!is_new) return entry->second;
    for (const NodeIndex constructor :
         is_class ? std::vector{node} : constructors_of(graph_, node)) {
      const auto [map, function] = function_of(constructor);
      if (function == nullptr) continue;
      entry->second.insert(entry->second.begin(),
                           {map, map->file()->scopes().class_or_self(function)});
    }
    return entry->second;
  }

  // A class and its base may each have a field of one minified name.
  void report_private_fields(NodeIndex node) {
    std::vector<std::string_view> met;
    for (const EdgeIndex edge : graph_.edges(node)) {
      const std::string_view name = graph_.edge_text(edge);
      if (graph_.edge_types[edge] != EdgeType::property || !name.starts_with('#')) continue;
      if (met.size() == kMostPrivateFields) break;
      auto earlier = std::ranges::count(met, name);
      met.push_back(name);
      for (const auto [map, scope] : classes_of(node)) {
        const auto declared = scope->declarations.find(name);
        if (declared == scope->declarations.end() || earlier-- != 0) continue;
        report_({edge, map->original_word(declared->second), {}});
      }
    }
  }

  // More such keys than this are a dictionary's, as of colours.
  static constexpr std::size_t kMostPrivateFields = 256;

  const Graph& graph_;
  const Modules& modules_;
  const NodeColumn<std::uint32_t>& locations_;
  const MapsByScriptId& maps_;
  Task& task_;
  const std::function<void(const OriginalMember&)>& report_;
  std::unordered_map<NodeIndex, MappedScope> scopes_;  // by scope info
  std::map<std::pair<std::uint32_t, bool>, std::vector<MappedScope>> classes_;
};

}  // namespace

void find_original_members(const Heap& heap, const MapsByScriptId& maps, Task& task,
                           const std::function<void(const OriginalMember&)>& report) {
  if (!maps.empty()) MemberSearch(heap, maps, task, report).run();
}

}  // namespace heapsnap
