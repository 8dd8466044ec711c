// Paths as people read them.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "analysis/heap/heap.hpp"
#include "heapsnap/paths.hpp"

namespace heapsnap {

/// Whether a node is one of the engine's containers, which a path for people passes over.
bool is_plumbing(const Graph& graph, NodeIndex node);

/// Whether an edge's name is only a position, which differs between things held in the same way.
bool is_positional(const Graph& graph, EdgeIndex edge);

/// Such as `src/app.js: cache.entries -> Map -> Session`, for edges that lead on from the root.
/// With `any_index`, an array's index reads `[]`. The text starts at the last module variable or
/// timer, and otherwise at the global object or the root.
std::string fold_path(const Heap& heap, Task& task, std::span<const EdgeIndex> edges,
                      bool any_index = false);

/// A path that has `skipped` more edges before `edges[gap]`.
struct PathEnds {
  std::span<const EdgeIndex> edges;
  std::size_t gap = 0;
  std::size_t skipped = 0;
};

/// The text and at most `most_steps` steps. Its sizes are left at 0. A gap must lie in the middle
/// of the edges, and they must be at least that many.
RetainerPath describe_path(const Heap& heap, Task& task, const PathEnds& path, bool any_index,
                           std::size_t most_steps);

}  // namespace heapsnap
