#pragma once

#include <cstdint>
#include <vector>

#include "base/task.hpp"
#include "heapsnap/graph.hpp"

namespace heapsnap {

/// Which frame or realm each node belongs to. An object's hidden class names its native context;
/// any other node belongs to the contexts of the objects that reach it.
struct ContextAttribution {
  static constexpr std::uint32_t kNone = 0;
  static constexpr std::uint32_t kShared = ~std::uint32_t{0};

  std::vector<NodeIndex> contexts;
  NodeColumn<std::uint32_t> owners;  ///< a position in `contexts` plus one, or one of the above
};

ContextAttribution attribute_native_contexts(const Graph& graph, Task& task);

}  // namespace heapsnap
