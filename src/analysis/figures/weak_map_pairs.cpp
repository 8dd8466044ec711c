#include "analysis/figures/weak_map_pairs.hpp"

namespace heapsnap {

WeakMapPairs::WeakMapPairs(const Graph& graph, Task& task)
    : graph_(&graph), pair_names_(graph.strings.size()) {
  for (const StringIndex index : IndexRange<StringIndex>(graph.strings.size())) {
    task.poll(raw(index));
    const std::string_view text = graph.strings[index];
    if (!text.ends_with(')')) continue;
    if (const std::optional<v8::PairName> name = v8::parse_pair_name(text)) {
      pair_names_.insert(index);
      table_id_hashes_.insert(name->table_id % kHashCount);
    }
  }
}

}  // namespace heapsnap
