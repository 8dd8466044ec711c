#include "analysis/query/node_table.hpp"

#include <array>
#include <charconv>
#include <string>
#include <vector>

#include "base/text.hpp"

namespace heapsnap {

void write_node_table(const Heap& heap, Task& task, const TextSink& sink) {
  heap.analyse(task);
  const Graph& graph = heap.graph();
  const Classes& classes = heap.classes(task);
  const NodeColumn<Distance>& distances = heap.distances(task);
  const NodeColumn<NodeIndex>& dominators = heap.dominators(task);
  const SizeColumn& shallow_sizes = heap.shallow_sizes(task);
  const SizeColumn& retained_sizes = heap.retained_sizes(task);
  std::vector<std::string> line_ends;
  line_ends.reserve(classes.keys.size());
  for (const ClassKey& key : classes.keys) line_ends.push_back(json_quoted(key.exact_name) + '\n');

  std::string text = "id\tdistance\tself_size\tretained_size\tdominator_id\tdetachedness\tclass\n";
  const auto add_cells = [&](auto... numbers) {
    std::array<char, 24 * sizeof...(numbers)> cells{};
    char* end = cells.data();
    ((end = std::to_chars(end, end + 23, numbers).ptr, *end++ = '\t'), ...);
    text.append(cells.data(), end);
  };
  for (const NodeIndex node : graph.nodes()) {
    add_cells(graph.node_ids[node], distances[node], shallow_sizes[node], retained_sizes[node],
              graph.node_ids[dominators[node]], raw(graph.detachedness[node]));
    text += line_ends[raw(classes.of_node[node])];
    if (text.size() >= std::size_t{1} << 18) {
      sink(text);
      text.clear();
      task.poll();
    }
  }
  sink(text);
}

}  // namespace heapsnap
