#include "formats/index/index_reader.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "base/limits.hpp"
#include "graph/bit_set.hpp"
#include "graph/graph_columns.hpp"

namespace heapsnap {
namespace {

constexpr const char* kWrongLength = "the section has the wrong number of items";
constexpr const char* kOutOfRange = "a value is out of range";

template <class Items>
void read_section(const IndexContainer& container, const std::string& tag, Items& items,
                  Task& task) {
  const IndexContainer::Entry& entry = container.entry(tag);
  if (entry.item_size != sizeof(*items.data()))
    container.fail(tag, "the items have the wrong size");
  items.resize(entry.size / entry.item_size);
  container.read(tag, reinterpret_cast<char*>(items.data()), task);
}

void read_section(const IndexContainer& container, const std::string& tag, SizeColumn& numbers,
                  Task& task) {
  numbers = SizeColumn(0, container.entry(tag).item_size == 8 ? kMaxTotalSize : 0);
  numbers.visit([&](auto& column) { read_section(container, tag, column, task); });
}

template <class Items>
bool all_below(const Items& items, std::size_t limit) {
  decltype(raw(*items.data())) highest = 0;
  for (const auto item : items) highest = std::max(highest, raw(item));
  return items.empty() || highest < limit;
}

// The sum, or more than kMaxTotalSize.
std::uint64_t bounded_sum(const SizeColumn& sizes) {
  return sizes.visit([](const auto& column) {
    std::uint64_t total = 0;
    for (const std::uint64_t size : column) {
      total = std::min(total + std::min(size, kMaxTotalSize + 1), kMaxTotalSize + 1);
    }
    return total;
  });
}

}  // namespace

IndexReader::IndexReader(IndexContainer container) : container_(std::move(container)) {
  const Options one_thread{1};
  Task task(one_thread);
  read_section(container_, "overview", overview_text_, task);
  node_count_ = container_.entry("node_types").size;
  edge_count_ = container_.entry("edge_types").size;
  require(node_count_ != 0 && node_count_ <= kMaxNodes, "node_types", kWrongLength);
  require(edge_count_ <= kMaxEdges, "edge_types", kWrongLength);
}

void IndexReader::require(bool holds, const std::string& tag, const char* cause) const {
  if (!holds) container_.fail(tag, cause);
}

IndexOverview IndexReader::overview() const {
  Graph unused;
  return read_overview(unused);
}

IndexOverview IndexReader::read_overview(Graph& graph) const {
  IndexOverview overview;
  try {
    overview = parse_overview(overview_text_, graph);
  } catch (const Error& error) {
    container_.fail("overview", std::string("cannot be read: ") + error.what());
  }
  require(overview.outline.node_count == node_count_ && overview.outline.edge_count == edge_count_,
          "overview", "its counts are not those of the columns");
  return overview;
}

Graph IndexReader::read_graph(Task& task) const {
  Graph graph;
  read_overview(graph);
  graph.trace_node_ids.resize(node_count_);
  for_each_column(
      [&](const std::string& tag, auto& column) {
        const bool is_optional = tag == "trace_node_ids" || tag.starts_with("scope");
        if (!is_optional || container_.has(tag)) read_section(container_, tag, column, task);
      },
      graph);
  std::vector<std::array<std::uint64_t, 5>> trace_nodes;
  read_section(container_, "trace_nodes", trace_nodes, task);
  for (const auto& [id, function, parent, count, size] : trace_nodes) {
    require(function < graph.trace_functions.size() && parent <= graph.trace_nodes.size(),
            "trace_nodes", kOutOfRange);
    graph.trace_nodes.push_back({static_cast<std::uint32_t>(id),
                                 static_cast<std::uint32_t>(function),
                                 static_cast<std::uint32_t>(parent), count, size});
  }
  read_strings(graph, task);
  validate(graph);
  return graph;
}

void IndexReader::read_strings(Graph& graph, Task& task) const {
  Array<char> bytes;
  SizeColumn ends;
  read_section(container_, "string_bytes", bytes, task);
  read_section(container_, "string_ends", ends, task);
  require(ends.size() <= kMaxStrings, "string_ends", kWrongLength);
  std::uint64_t start = 0;
  for (const NodeIndex position : IndexRange<NodeIndex>(ends.size())) {
    const std::uint64_t end = ends[position];
    if (end < start || end > bytes.size()) container_.fail("string_ends", kOutOfRange);
    graph.strings.add({bytes.data() + start, end - start});
    start = end;
  }
  graph.strings.shrink_to_fit();
}

void IndexReader::validate(const Graph& graph) const {
  const Graph standard;
  const std::size_t string_count = graph.strings.size();
  require(raw(graph.root) < node_count_ &&
              graph.node_type_names.size() >= standard.node_type_names.size() &&
              graph.edge_type_names.size() >= standard.edge_type_names.size(),
          "overview", kOutOfRange);
  for_each_column(
      [&](const std::string& tag, const auto& column) {
        const bool is_per_node = tag.starts_with("node_") || tag == "self_sizes" ||
                                 tag == "detachedness" || tag == "trace_node_ids" ||
                                 (tag == "native_sizes" && column.size() != 0);
        if (is_per_node) require(column.size() == node_count_, tag, kWrongLength);
        if (tag.starts_with("edge_")) require(column.size() == edge_count_, tag, kWrongLength);
      },
      graph);
  require(graph.first_edges.size() == node_count_ + 1, "first_edges", kWrongLength);
  require(std::ranges::is_sorted(graph.first_edges) && raw(*graph.first_edges.begin()) == 0 &&
              raw(graph.first_edges.end()[-1]) == edge_count_,
          "first_edges", kOutOfRange);
  require(all_below(graph.node_types, graph.node_type_names.size()), "node_types", kOutOfRange);
  require(all_below(graph.node_names, string_count), "node_names", kOutOfRange);
  require(all_below(graph.detachedness, raw(Detachedness::detached) + 1), "detachedness",
          kOutOfRange);
  require(all_below(graph.edge_types, graph.edge_type_names.size()), "edge_types", kOutOfRange);
  require(all_below(graph.edge_targets, node_count_), "edge_targets", kOutOfRange);
  require(graph.total_self_size <= kMaxTotalSize &&
              bounded_sum(graph.self_sizes) == graph.total_self_size,
          "self_sizes", "the sizes do not add up to the total");
  require(bounded_sum(graph.native_sizes) <= kMaxTotalSize, "native_sizes", kOutOfRange);
  require(std::ranges::all_of(IndexRange<EdgeIndex>(edge_count_),
                              [&](EdgeIndex edge) {
                                return graph.edge_names[edge] < string_count ||
                                       Graph::is_indexed(graph.edge_types[edge]);
                              }),
          "edge_names", kOutOfRange);
  require(std::ranges::all_of(graph.located_nodes,
                              [&](LocatedNode entry) {
                                return raw(entry.node) < node_count_ &&
                                       entry.location < graph.locations.size();
                              }),
          "located_nodes", kOutOfRange);
  require(std::ranges::all_of(graph.trace_functions,
                              [&](const TraceFunction& function) {
                                return std::max(raw(function.name), raw(function.script_name)) <
                                       string_count;
                              }),
          "trace_functions", kOutOfRange);
  require(has_sound_scopes(graph), "scopes", kOutOfRange);
}

SizeColumn IndexReader::read_sizes(const std::string& tag, Task& task) const {
  SizeColumn sizes;
  read_section(container_, tag, sizes, task);
  require(sizes.size() == node_count_, tag, kWrongLength);
  return sizes;
}

NodeColumn<Distance> IndexReader::read_distances(Task& task) const {
  NodeColumn<Distance> distances;
  read_section(container_, "distances", distances, task);
  require(distances.size() == node_count_, "distances", kWrongLength);
  return distances;
}

NodeColumn<NodeIndex> IndexReader::read_dominators(NodeIndex root, Task& task) const {
  NodeColumn<NodeIndex> dominators;
  read_section(container_, "dominators", dominators, task);
  require(dominators.size() == node_count_, "dominators", kWrongLength);
  require(all_below(dominators, node_count_) && dominators[root] == root, "dominators",
          kOutOfRange);
  NodeSet climbed(node_count_);
  NodeSet below_root(node_count_);
  below_root.insert(root);
  for (const NodeIndex start : IndexRange<NodeIndex>(node_count_)) {
    task.poll(raw(start));
    for (NodeIndex node = start; !below_root.contains(node); node = dominators[node]) {
      if (!climbed.visit(node)) container_.fail("dominators", "they form a cycle");
    }
    for (NodeIndex node = start; below_root.visit(node);) node = dominators[node];
  }
  return dominators;
}

}  // namespace heapsnap
