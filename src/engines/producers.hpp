// The producers whose files leave out more of a program's values than V8's do.
#pragma once

#include <cstdint>

#include "engines/ark_names.hpp"
#include "heapsnap/graph.hpp"

namespace heapsnap {

enum class Producer : std::uint8_t {
  other,
  javascriptcore,  ///< no strings' texts, and no fields that hold a number or a keyword
  bun,             ///< in V8's format: the texts, but not those fields
  ark,
};

inline Producer producer_of(const Graph& graph) {
  if (!graph.has_stable_ids) return Producer::javascriptcore;
  if (graph.name(graph.root) == "(root)") return Producer::bun;
  return ark::wrote(graph) ? Producer::ark : Producer::other;
}

}  // namespace heapsnap
