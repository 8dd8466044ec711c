// Where a programmer would begin to read a path.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "analysis/figures/modules.hpp"

namespace heapsnap {

struct PathStart {
  std::size_t edge;  ///< the position of the edge whose target `text` stands for
  std::string text;  ///< such as "src/cache.js: users"
  bool names_class;  ///< whether `text` ends in that node's class
};

/// Whether a node lasts as long as the program, so that the way to it says nothing.
bool is_lasting_root(const Modules& modules, NodeIndex node);

/// The last module variable, timer, listener or `process` among the edges. Nothing if there is
/// none.
std::optional<PathStart> find_path_start(const Graph& graph, const Modules& modules,
                                         std::span<const EdgeIndex> edges);

}  // namespace heapsnap
