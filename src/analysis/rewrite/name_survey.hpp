// Names that look like any other, and that only the edges around them show to be data.
#pragma once

#include <string_view>
#include <unordered_set>

#include "base/task.hpp"
#include "heapsnap/graph.hpp"

namespace heapsnap {

/// Views of the graph's strings.
using NameSet = std::unordered_set<std::string_view>;

/// Older V8s give a script its bare name.
NameSet find_script_names(const Graph& graph, Task& task);

/// The class names that V8 took from a program's `Symbol.toStringTag`, which can be any string.
NameSet find_string_tags(const Graph& graph, Task& task);

}  // namespace heapsnap
