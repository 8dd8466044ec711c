#include "analysis/figures/warnings.hpp"

#include <algorithm>

#include "graph/bit_set.hpp"

namespace heapsnap {
namespace {

// Sound files of Deno and Hermes have up to 5%. Bun's V8 format, which omits edges, far more.
constexpr double kMisleadingShare = 0.1;

std::size_t count_repeated_ids(const Graph& graph, Task& task) {
  // Nearly all ids are small, and a set of bits is far faster than sorting them.
  const std::uint64_t dense_limit = 8 * graph.node_count();
  BitSet<std::uint64_t> seen(dense_limit);
  std::vector<std::uint64_t> sparse;
  std::size_t repeats = 0;
  for (const NodeIndex node : graph.nodes()) {
    task.poll(raw(node));
    const std::uint64_t id = graph.node_ids[node];
    if (id >= dense_limit) {
      sparse.push_back(id);
    } else if (!seen.visit(id)) {
      ++repeats;
    }
  }
  std::ranges::sort(sparse);
  return repeats + std::ranges::unique(sparse).size();
}

}  // namespace

std::vector<std::string> find_warnings(const Graph& graph, Unreachable unreachable, Task& task) {
  std::vector<std::string> warnings = graph.warnings;
  if (const std::size_t repeats = count_repeated_ids(graph, task); repeats != 0) {
    warnings.push_back("ids repeat: " + std::to_string(repeats) +
                       " of the nodes have an earlier one's, so name those by position (#N)");
  }
  const auto share = [](std::uint64_t part, std::uint64_t whole) {
    return part == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
  };
  const double node_share = share(unreachable.count, graph.node_count());
  const double size_share = share(unreachable.size, graph.total_self_size);
  if (std::max(node_share, size_share) >= kMisleadingShare && !graph.is_partial) {
    const auto percent = [](double value) { return std::to_string(static_cast<int>(100 * value)); };
    warnings.push_back(percent(node_share) + "% of the nodes (" + percent(size_share) +
                       "% of the bytes) are unreachable in this file, so retained sizes and paths "
                       "may mislead");
  }
  return warnings;
}

}  // namespace heapsnap
