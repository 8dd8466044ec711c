// Ties scopes and objects in a heap to the code that made them.
#pragma once

#include <utility>
#include <vector>

#include "analysis/heap/heap.hpp"
#include "sources/js/scopes.hpp"

namespace heapsnap {

/// Where a function, or an object's constructor, was defined. Null if the file does not say.
const Location* location_of(const Heap& heap, NodeIndex node, Task& task);

/// The scopes in the source that a closure's chain of scopes stands for, by their scope infos.
/// `function` is the closure's own code.
std::vector<std::pair<NodeIndex, const js::Scope*>> match_scopes(const Graph& graph,
                                                                 NodeIndex closure,
                                                                 const js::Scope& function,
                                                                 const js::Scopes& scopes);

/// The closures of an object's class, and then of the classes that it extends.
std::vector<NodeIndex> constructors_of(const Graph& graph, NodeIndex object);
/// The closures of the methods that a constructor's prototype has.
std::vector<NodeIndex> methods_of(const Graph& graph, NodeIndex constructor);

}  // namespace heapsnap
