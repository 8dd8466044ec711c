#include "sources/heap_scopes.hpp"

#include <algorithm>
#include <string_view>

#include "engines/module_names.hpp"
#include "engines/v8_names.hpp"

namespace heapsnap {
namespace {

constexpr int kDeepestChain = 32;
// Enough to tell one scope from another.
constexpr std::size_t kMostNames = 16;

// Leaves out what the engine and Node's wrapper declare.
std::vector<std::string_view> variables_in(const Graph& graph, NodeIndex scope) {
  constexpr std::string_view kImplied[] = {"this",    "arguments",  "exports",  "module",
                                           "require", "__filename", "__dirname"};
  std::vector<std::string_view> names;
  for (const EdgeIndex edge : graph.edges(scope)) {
    if (graph.edge_types[edge] != EdgeType::context || names.size() == kMostNames) break;
    const std::string_view name = graph.edge_text(edge);
    if (!name.starts_with('.') && !v8::is_among(name, kImplied)) names.push_back(name);
  }
  return names;
}

}  // namespace

const Location* location_of(const Heap& heap, NodeIndex node, Task& task) {
  const std::uint32_t number = heap.node_locations(task)[node];
  return number != 0 ? &heap.graph().locations[number - 1] : nullptr;
}

// The heap has only those scopes that a function captures something of, and names the variables of
// blocks in some versions only.
std::vector<std::pair<NodeIndex, const js::Scope*>> match_scopes(const Graph& graph,
                                                                 NodeIndex closure,
                                                                 const js::Scope& function,
                                                                 const js::Scopes& scopes) {
  std::vector<std::pair<NodeIndex, const js::Scope*>> matches;
  const js::Scope* next = function.outer;
  NodeIndex node = graph.follow(closure, EdgeType::internal, v8::kContextEdge);
  for (int left = kDeepestChain; left > 0 && node != kNoNode && v8::is_context(graph.name(node));
       --left, node = graph.follow(node, EdgeType::internal, v8::kOuterContextEdge)) {
    const std::vector<std::string_view> names = variables_in(graph, node);
    const auto holds_names = [&](const js::Scope& scope) {
      return (scope.has_captures || scope.outer == nullptr) &&
             std::ranges::all_of(names, [&](std::string_view name) {
               const auto declared = scope.declarations.find(name);
               return declared != scope.declarations.end() &&
                      (scope.outer == nullptr || scopes.is_captured(declared->second));
             });
    };
    const js::Scope* scope = next;
    while (scope != nullptr && !holds_names(*scope)) scope = scope->outer;
    if (scope == nullptr || (names.empty() && scope->kind == js::Scope::Kind::function)) continue;
    matches.emplace_back(graph.follow(node, EdgeType::internal, v8::kScopeInfoEdge), scope);
    next = scope->outer;
  }
  return matches;
}

std::vector<NodeIndex> constructors_of(const Graph& graph, NodeIndex object) {
  std::vector<NodeIndex> constructors;
  for (int left = kDeepestChain; left > 0; --left) {
    object = graph.follow(object, EdgeType::property, v8::kPrototypeEdge);
    if (object == kNoNode) break;
    const NodeIndex constructor = graph.follow(object, EdgeType::property, "constructor");
    if (constructor != kNoNode && graph.node_types[constructor] == NodeType::closure)
      constructors.push_back(constructor);
  }
  return constructors;
}

std::vector<NodeIndex> methods_of(const Graph& graph, NodeIndex constructor) {
  std::vector<NodeIndex> methods;
  const NodeIndex prototype = graph.follow(constructor, EdgeType::property, "prototype");
  if (prototype == kNoNode) return methods;
  for (const EdgeIndex edge : graph.edges(prototype)) {
    const NodeIndex target = graph.edge_targets[edge];
    if (graph.edge_types[edge] == EdgeType::property &&
        graph.node_types[target] == NodeType::closure)
      methods.push_back(target);
  }
  return methods;
}

}  // namespace heapsnap
