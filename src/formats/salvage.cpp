#include "formats/salvage.hpp"

#include <algorithm>
#include <unordered_map>
#include <vector>

namespace heapsnap {

bool is_salvageable(const InputError& error, const ByteReader& reader) {
  return !reader.is_corrupt() && (error.kind() == InputError::Kind::truncated ||
                                  error.kind() == InputError::Kind::malformed);
}

InputError with_remark(const InputError& error, const std::string& remark) {
  return {error.kind(), {error.file(), error.section(), error.offset()}, error.cause() + remark};
}

std::string salvage_warning(const InputError& damage, const std::string& consequence) {
  // Whoever shows a warning adds the file's name.
  const InputError unnamed(damage.kind(), {"", damage.section(), damage.offset()}, damage.cause());
  return "partial: " + consequence + " (" + std::string(unnamed.what()).substr(2) + ")";
}

void mark_partial(Graph& graph, const InputError& damage, const std::string& consequence) {
  graph.is_partial = true;
  graph.warnings.push_back(salvage_warning(damage, consequence));
}

std::string lost_string(std::uint64_t index) {
  return "(lost string " + std::to_string(index) + ")";
}

void replace_lost_strings(Graph& graph, Task& task) {
  const std::size_t kept = graph.strings.size();
  std::unordered_map<StringIndex, StringIndex> replacements;
  const auto replaced = [&](StringIndex index) {
    if (raw(index) < kept) return index;
    const auto [entry, is_new] = replacements.try_emplace(index);
    if (is_new) entry->second = graph.strings.add_valid(lost_string(raw(index)));
    return entry->second;
  };
  for (const NodeIndex node : graph.nodes()) {
    task.poll(raw(node));
    graph.node_names[node] = replaced(graph.node_names[node]);
  }
  for (const EdgeIndex edge : IndexRange<EdgeIndex>(graph.edge_count())) {
    task.poll(raw(edge));
    if (Graph::is_indexed(graph.edge_types[edge])) continue;
    graph.edge_names[edge] = raw(replaced(StringIndex{graph.edge_names[edge]}));
  }
  for (TraceFunction& function : graph.trace_functions) {
    function.name = replaced(function.name);
    function.script_name = replaced(function.script_name);
  }
}

void name_nodes_by_type(Graph& graph) {
  std::vector<StringIndex> names;
  names.reserve(graph.node_type_names.size());
  for (const std::string& type : graph.node_type_names) {
    names.push_back(graph.strings.add("(" + type + ")"));
  }
  for (const NodeIndex node : graph.nodes()) {
    // Strings that read the same would count as duplicates.
    const NodeType type = graph.node_types[node];
    const bool is_string = type == NodeType::string;
    graph.node_names[node] = is_string
                                 ? graph.strings.add_valid(lost_string(raw(graph.node_names[node])))
                                 : names[raw(type)];
  }
}

void drop_edges(Graph& graph) {
  std::ranges::fill(graph.first_edges, EdgeIndex{0});
  graph.edge_types.resize(0);
  graph.edge_names.resize(0);
  graph.edge_targets.resize(0);
}

}  // namespace heapsnap
