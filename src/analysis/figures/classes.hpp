#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/figures/interfaces.hpp"
#include "base/task.hpp"
#include "heapsnap/graph.hpp"

namespace heapsnap {

enum class ClassIndex : std::uint32_t {};

/// What makes a row of the Summary view.
struct ClassKey {
  std::string exact_name;  ///< may hold lone surrogates; show name() instead
  std::optional<Location> location;

  std::string name() const;
  auto operator<=>(const ClassKey&) const = default;
};

struct Classes {
  NodeColumn<ClassIndex> of_node;
  std::vector<ClassKey> keys;  ///< by ClassIndex; distinct, and some may have no node
  std::vector<Interface> interfaces;

  const ClassKey& key(NodeIndex node) const { return keys[raw(of_node[node])]; }
};

/// Gives each node its class. Plain objects are named by the graph's own interfaces, unless a
/// comparison supplies the other snapshot's.
///
/// DevTools loses rows when one key arises in two ways. Here equal keys are always one class.
Classes classify(const Graph& graph, Task& task,
                 const std::vector<Interface>* interfaces = nullptr);

}  // namespace heapsnap
