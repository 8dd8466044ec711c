// Why a node is alive: chains of strong references from the root.
// These are plain values that own their data, and are safe to read from any thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "heapsnap/export.hpp"
#include "heapsnap/graph.hpp"

namespace heapsnap {

/// A WeakMap's value lives only while both of these do.
struct WeakMapHolders {
  std::uint64_t key_id = 0;
  std::string key_name;
  std::uint64_t table_id = 0;
};

/// An edge, and the node that it leads to.
struct PathStep {
  EdgeIndex edge_index{};
  std::string edge;
  std::string edge_type;
  NodeIndex index{};
  std::uint64_t id = 0;
  std::string name;
  std::optional<WeakMapHolders> weak_map;
};

struct RetainerPath {
  /// For people, with backing stores and long runs folded. It starts at the last module variable,
  /// global or timer on the way: `src/cache.js: users -> Map -> User`.
  std::string text;
  std::vector<PathStep> steps;  ///< the first leaves the root; no node comes twice
  /// The nodes that are held in this way. `steps` leads to one of them.
  std::uint64_t count = 1;
  std::uint64_t shallow_size = 0;
  std::uint64_t retained_size = 0;
  std::string full_text{};  ///< as `text`, but all the way from the root
  /// How many a long path has between the first `steps.size() / 2` of `steps` and the rest.
  std::uint64_t skipped_steps = 0;
};

struct PathOptions {
  /// The most paths to give; 0 means 1 for a node, and 100 for a list.
  std::size_t limit = 0;
  std::vector<NodeIndex> avoid_nodes{};
  std::vector<EdgeIndex> avoid_edges{};
  /// A longer path keeps only its two ends. 0 means all for a node, and kDefaultSteps for a list.
  std::size_t most_steps = 0;

  static constexpr std::size_t kDefaultSteps = 100;
};

struct HEAPSNAP_API Paths {
  std::vector<RetainerPath> paths;
  std::uint64_t unreachable_count = 0;  ///< nodes that no path holds
  std::uint64_t other_count = 0;        ///< nodes whose paths were beyond the limit

  /// The paths as one Graphviz graph. The middle of a very long path is left out.
  std::string to_dot() const;
};

}  // namespace heapsnap
