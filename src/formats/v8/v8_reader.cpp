#include "formats/v8/v8_reader.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"
#include "formats/json/json_scanner.hpp"
#include "formats/salvage.hpp"
#include "graph/graph_columns.hpp"

namespace heapsnap {
namespace {

struct SectionReader {
  std::string_view key;
  void (*read)(ByteReader&, V8Draft&);
};

void read_v8_strings(ByteReader& reader, V8Draft& draft) {
  json::read_strings(reader, draft.graph.strings);
}

constexpr std::array<SectionReader, 10> kSectionReaders{{
    {"nodes", read_v8_nodes},
    {"edges", read_v8_edges},
    {"locations", read_v8_locations},
    {"samples", read_v8_samples},
    {"trace_function_infos", read_v8_trace_functions},
    {"trace_tree", read_v8_trace_tree},
    {"scopes", read_v8_scopes},
    {"scope_context_vars", read_v8_scope_variables},
    {"scope_uses", read_v8_scope_uses},
    {"strings", read_v8_strings},
}};

constexpr std::array<const char*, 3> kRequiredSections{"nodes", "edges", "strings"};

// An empty section needs no description of its fields.
bool accept_empty_section(ByteReader& reader) {
  if (json::peek(reader) == 'n' && reader.peek(4).starts_with("null")) {
    reader.skip(4);
    return true;
  }
  json::expect(reader, '[');
  if (json::accept(reader, ']')) return true;
  // Not the bytes that were there, but it keeps the offsets of those that follow.
  reader.unread("[");
  return false;
}

void drop_scopes(Graph& graph) {
  graph.scopes.clear();
  graph.scope_variables.clear();
  graph.scope_uses.clear();
}

std::string share_missing(std::uint64_t present, std::uint64_t expected, const std::string& items) {
  if (expected <= present) return ", after " + with_commas(present) + " " + items;
  return ", with " + with_commas(expected - present) + " of " + with_commas(expected) + " " +
         items + " missing";
}

}  // namespace

bool V8Reader::knows(std::string_view key) {
  return std::ranges::find(kSectionReaders, key, &SectionReader::key) != kSectionReaders.end();
}

V8Reader::V8Reader(ByteReader& file) : file_(file) {
  draft_.header = read_v8_header(file);
  section_ends_["snapshot"] = file.offset();
}

void V8Reader::read_section(const std::string& key, ByteReader& reader) {
  if (has(key)) reader.fail(InputError::Kind::malformed, "the section occurs twice");
  const auto* const section = std::ranges::find(kSectionReaders, key, &SectionReader::key);
  if (section == kSectionReaders.end()) return json::skip_value(reader);
  if (!accept_empty_section(reader)) section->read(reader, draft_);
  section_ends_[key] = reader.offset();
}

Graph V8Reader::finish(std::optional<InputError> damage) && {
  Graph& graph = draft_.graph;
  if (!damage) {
    damage = missing_section();
  } else if (damage->kind() == InputError::Kind::truncated) {
    damage = with_remark(*damage, describe_loss(*damage));
  }
  if (damage) {
    salvage(*damage);
  } else {
    validate_structure();
    draft_.highest_string.require_below(graph.strings.size(), "string");
  }
  // No figure needs them, so they are no reason to refuse a file.
  if (!has_sound_scopes(graph)) {
    drop_scopes(graph);
    graph.warnings.emplace_back("the \"scopes\" sections contradict each other, and are ignored");
  }
  graph.strings.shrink_to_fit();
  graph.extra_native_bytes = draft_.header.extra_native_bytes;
  graph.has_stable_ids = !draft_.header.has_unstable_ids;
  if (draft_.header.is_partial) {
    graph.is_partial = true;
    graph.warnings.emplace_back("partial: this is a copy of what was salvaged from a damaged file");
  }
  return std::move(graph);
}

std::optional<InputError> V8Reader::missing_section() const {
  for (const std::string key : kRequiredSections) {
    if (has(key)) continue;
    return InputError(InputError::Kind::malformed, {file_.file(), "", file_.offset()},
                      "there is no \"" + key + "\" section");
  }
  return std::nullopt;
}

std::string V8Reader::describe_loss(const InputError& damage) const {
  const Graph& graph = draft_.graph;
  const std::string& section = damage.section();
  std::string text;
  if (section == "nodes")
    text = share_missing(graph.node_count(), draft_.header.node_count, section);
  if (section == "edges")
    text = share_missing(graph.edge_count(), draft_.owned_edge_count, section);
  if (section == "strings") {
    text = share_missing(graph.strings.size(), draft_.highest_string.needed(), section);
  }
  const char* joint = text.empty() ? ", without any of the " : ", and all of the ";
  for (const char* key : kRequiredSections) {
    if (has(key) || key == section) continue;
    text.append(std::exchange(joint, " and ")).append(key);
  }
  return text;
}

void V8Reader::salvage(const InputError& damage) {
  const bool is_wanted = file_.task().options().salvage;
  if (!has("nodes")) throw is_wanted ? with_remark(damage, kNothingToSalvage) : damage;
  if (!is_wanted) {
    throw with_remark(damage, has("edges") ? "; --salvage gives its whole graph"
                                           : "; --salvage gives its sizes by type");
  }
  Graph& graph = draft_.graph;
  if (!has("edges")) drop_edges(graph);
  // Locations would split a class whose name is lost into rows that mean nothing.
  const bool is_nameless = !has("edges") && graph.strings.size() == 0;
  if (!has("locations") || is_nameless) graph.located_nodes.resize(0);
  if (!has("samples")) graph.samples.clear();
  if (!has("trace_function_infos") || !has("trace_tree") || is_nameless) {
    graph.trace_functions.clear();
    graph.trace_nodes.clear();
    std::ranges::fill(graph.trace_node_ids, 0);
  }
  validate_structure();
  if (has("strings")) draft_.highest_string.require_below(graph.strings.size(), "string");

  const bool lacks_strings = graph.strings.size() < draft_.highest_string.needed();
  if (!has("strings")) drop_scopes(graph);
  if (is_nameless) {
    name_nodes_by_type(graph);
  } else if (lacks_strings) {
    replace_lost_strings(graph, file_.task());
  }
  const char* consequence = kNothingIsLost;
  if (lacks_strings) consequence = kNamesAreLost;
  if (!has("edges")) consequence = kEdgesAreLost;
  mark_partial(graph, damage, consequence);
}

void V8Reader::fail_in(const std::string& section, std::string cause) const {
  throw InputError(InputError::Kind::malformed,
                   {file_.file(), section, section_ends_.at(section) - 1}, std::move(cause));
}

void V8Reader::validate_structure() {
  Graph& graph = draft_.graph;
  if (graph.node_count() == 0) fail_in("nodes", "there is no node, not even a root");
  if (graph.edge_count() != 0 || !graph.located_nodes.empty()) {
    draft_.highest_node.require_below(graph.node_count(), "node");
  }
  if (!graph.trace_nodes.empty()) {
    draft_.highest_trace_function.require_below(graph.trace_functions.size(), "trace function");
  }
  if (has("edges") && draft_.owned_edge_count != graph.edge_count()) {
    fail_in("edges", "the nodes own " + std::to_string(draft_.owned_edge_count) +
                         " edges, but the file has " + std::to_string(graph.edge_count()));
  }
  const std::uint64_t root_offset = draft_.header.root_offset;
  const std::size_t width = draft_.header.node_fields.width();
  if (root_offset % width != 0 || root_offset / width >= graph.node_count()) {
    throw InputError(InputError::Kind::malformed, draft_.header.place,
                     "root_index " + std::to_string(root_offset) + " is out of range");
  }
  graph.root = static_cast<NodeIndex>(root_offset / width);
}

}  // namespace heapsnap
