#include "formats/index/index_writer.hpp"

#include <algorithm>
#include <array>
#include <type_traits>
#include <vector>

#include "formats/index/index_container.hpp"
#include "graph/graph_columns.hpp"

namespace heapsnap {
namespace {

template <class Items>
IndexSection section_of(std::string_view tag, const Items& items) {
  using Item = std::remove_cvref_t<decltype(*items.data())>;
  static_assert(std::has_unique_object_representations_v<Item>, "padding would be stored too");
  return {tag,
          sizeof(Item),
          {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)}};
}

IndexSection section_of(std::string_view tag, const SizeColumn& numbers) {
  return numbers.visit([&](const auto& column) { return section_of(tag, column); });
}

}  // namespace

void write_index(const std::filesystem::path& path, const Graph& graph,
                 const IndexOverview& overview, const IndexResults& results, Task& task) {
  const std::string overview_text = write_overview(overview, graph);
  std::string string_bytes;
  SizeColumn string_ends(graph.strings.size(), 0);
  for (const StringIndex index : IndexRange<StringIndex>(graph.strings.size())) {
    string_bytes += graph.strings.exact(index);
    string_ends.set(NodeIndex{raw(index)}, string_bytes.size());
  }
  std::vector<std::array<std::uint64_t, 5>> trace_nodes;
  trace_nodes.reserve(graph.trace_nodes.size());
  for (const TraceNode& node : graph.trace_nodes) {
    trace_nodes.push_back({node.id, node.function, node.parent, node.count, node.size});
  }

  std::vector<IndexSection> sections{section_of("overview", overview_text),
                                     section_of("string_bytes", string_bytes),
                                     section_of("string_ends", string_ends),
                                     section_of("trace_nodes", trace_nodes),
                                     section_of("shallow_sizes", results.shallow_sizes),
                                     section_of("retained_sizes", results.retained_sizes),
                                     section_of("distances", results.distances),
                                     section_of("dominators", results.dominators)};
  for_each_column([&](std::string_view tag,
                      const auto& column) { sections.push_back(section_of(tag, column)); },
                  graph);
  // This one is all zeros but in a timeline.
  if (graph.trace_nodes.empty()) {
    std::erase_if(sections,
                  [](const IndexSection& section) { return section.tag == "trace_node_ids"; });
  }
  write_index_container(path, sections, task);
}

}  // namespace heapsnap
