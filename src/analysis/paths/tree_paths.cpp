#include "analysis/paths/tree_paths.hpp"

#include <algorithm>
#include <vector>

#include "analysis/paths/path_text.hpp"

namespace heapsnap {
namespace {

constexpr std::size_t kStepsReadWhole = 100'000;

}  // namespace

TreePaths::TreePaths(const Heap& heap, Task& task, const PathTree& tree, std::size_t most_steps)
    : heap_(heap),
      task_(task),
      tree_(tree),
      most_steps_(most_steps),
      end_length_(std::max(most_steps, PathOptions::kDefaultSteps) / 2 + 1) {}

RetainerPath TreePaths::describe(NodeIndex node, bool any_index) {
  return describe(node, any_index, most_steps_);
}

std::string TreePaths::text(NodeIndex node, bool any_index) {
  return describe(node, any_index, 0).text;
}

RetainerPath TreePaths::describe(NodeIndex node, bool any_index, std::size_t most_steps) {
  const Place place = steps_read_ < kStepsReadWhole ? Place{} : place_of(node);
  if (place.depth / 2 <= end_length_) {
    const std::vector<EdgeIndex> edges = tree_.edges_to(node);
    steps_read_ += edges.size();
    return describe_path(heap_, task_, {edges}, any_index, most_steps);
  }
  std::vector<EdgeIndex> edges = tree_.edges_to(place.head);
  edges.resize(2 * end_length_);
  for (std::size_t at = edges.size(); at-- > end_length_; node = tree_.parent(node))
    edges[at] = tree_.edge(node);
  return describe_path(heap_, task_, {edges, end_length_, place.depth - edges.size()}, any_index,
                       most_steps);
}

TreePaths::Place TreePaths::place_of(NodeIndex node) {
  const Graph& graph = heap_.graph();
  if (places_.empty()) places_ = NodeColumn<Place>(graph.node_count());
  std::vector<NodeIndex> unknown;
  for (NodeIndex above = node; above != graph.root && places_[above].depth == 0;
       above = tree_.parent(above)) {
    unknown.push_back(above);
  }
  for (; !unknown.empty(); unknown.pop_back()) {
    const NodeIndex below = unknown.back();
    const Place above = places_[tree_.parent(below)];
    places_[below] = {above.depth + 1, above.depth < end_length_ ? below : above.head};
  }
  return places_[node];
}

}  // namespace heapsnap
