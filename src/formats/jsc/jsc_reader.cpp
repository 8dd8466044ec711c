#include "formats/jsc/jsc_reader.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "base/limits.hpp"
#include "engines/jsc_names.hpp"
#include "formats/json/json_scanner.hpp"
#include "formats/salvage.hpp"
#include "graph/graph_assembler.hpp"

namespace heapsnap {
namespace {

// In the order in which they are written.
constexpr std::array<const char*, 5> kJscSections{"nodes", "nodeClassNames", "edges", "edgeTypes",
                                                  "edgeNames"};

std::string_view jsc_variant(const StoredSections& sections) {
  const auto type = sections.find("type");
  for (const std::string_view variant : {"\"Inspector\"", "\"GCDebugging\""}) {
    if (type != sections.end() && type->second.text.starts_with(variant)) return variant;
  }
  return {};
}

class JscReader {
 public:
  JscReader(const StoredSections& sections, const ByteReader& file)
      : sections_(sections), file_(file) {}

  Graph read() && {
    read_nodes();
    if (sections_.contains("edges")) read_edges();
    Graph graph = std::move(assembler_).finish(file_.task());
    graph.has_stable_ids = false;
    return graph;
  }

 private:
  // Nodes and edges both start with four numbers.
  struct Record {
    std::array<std::uint64_t, 4> values;
    std::uint64_t offset;
    const ByteReader* reader;

    [[noreturn]] void fail(const std::string& what, std::size_t field, const char* fault) const {
      reader->fail_at(offset, InputError::Kind::malformed,
                      what + " " + std::to_string(values[field]) + " " + fault);
    }
  };

  // One of the file's lists of strings, within the graph's pool.
  struct NameList {
    std::size_t first = 0;
    std::size_t count = 0;
    bool is_lost = false;
    std::map<std::uint64_t, StringIndex> stand_ins{};
  };

  StringPool& strings() { return assembler_.graph().strings; }

  NameList read_names(const std::string& key) {
    if (!sections_.contains(key)) return {.is_lost = true};
    const std::size_t first = strings().size();
    ByteReader reader = sections_.at(key).open(key, file_);
    json::read_strings(reader, strings());
    return {first, strings().size() - first};
  }

  StringIndex name_in(NameList& list, const Record& record, std::size_t field) {
    const std::uint64_t index = record.values[field];
    if (index < list.count) return static_cast<StringIndex>(list.first + index);
    if (!list.is_lost) record.fail("name", field, "is out of range");
    const auto [entry, is_new] = list.stand_ins.try_emplace(index);
    if (is_new) entry->second = strings().add_valid(lost_string(index));
    return entry->second;
  }

  template <class Use>
  void read_records(const std::string& key, std::size_t width, const Use& use) {
    ByteReader reader = sections_.at(key).open(key, file_);
    Record record{{}, 0, &reader};
    std::size_t field = 0;
    json::read_array(reader, [&] {
      if (field == 0) {
        json::peek(reader);
        record.offset = reader.offset();
      }
      if (field < record.values.size()) {
        record.values[field] = json::read_unsigned(reader);
      } else {
        json::skip_value(reader);
      }
      field = (field + 1) % width;
      if (field == 0) use(record);
    });
    if (field != 0) {
      reader.fail(InputError::Kind::malformed, "the last record has " + std::to_string(field) +
                                                   " of its " + std::to_string(width) + " fields");
    }
  }

  [[noreturn]] void fail_in_nodes(const std::string& cause) const {
    throw InputError(InputError::Kind::malformed,
                     {file_.file(), "nodes", sections_.at("nodes").offset}, cause);
  }

  void read_nodes() {
    NameList class_names = read_names("nodeClassNames");
    const StringIndex no_name = strings().add_valid("");
    const std::size_t width = jsc_variant(sections_) == "\"GCDebugging\"" ? 7 : 4;
    read_records("nodes", width, [&](const Record& record) {
      const auto [id, size, class_name, flags] = record.values;
      if (!assembler_.has_room_for(size)) {
        record.reader->fail(InputError::Kind::limit, "there are too many nodes or bytes");
      }
      StringIndex name = name_in(class_names, record, 2);
      const NodeType type = id == 0 ? NodeType::synthetic : jsc::node_type(strings()[name], flags);
      if (id == 0) name = no_name;
      // The file has no contents, and strings that read the same would count as duplicates.
      if (type == NodeType::string)
        name = strings().add_valid("(string @" + std::to_string(id) + ")");
      nodes_by_id_.emplace_back(id, assembler_.add_node({type, name, id, size}));
    });
    std::ranges::sort(nodes_by_id_);
    const auto repeat = std::ranges::adjacent_find(nodes_by_id_, {}, &IdAndNode::first);
    if (repeat != nodes_by_id_.end()) {
      fail_in_nodes("two nodes have the id " + std::to_string(repeat->first));
    }
    if (nodes_by_id_.empty() || nodes_by_id_[0].first != 0) {
      fail_in_nodes("there is no root: no node has the id 0");
    }
    assembler_.graph().root = nodes_by_id_[0].second;
  }

  NodeIndex node_in(const Record& record, std::size_t field) const {
    const std::uint64_t id = record.values[field];
    // Ids are often all the numbers from 0 up.
    if (id < nodes_by_id_.size() && nodes_by_id_[id].first == id) return nodes_by_id_[id].second;
    const auto found = std::ranges::lower_bound(nodes_by_id_, id, {}, &IdAndNode::first);
    if (found == nodes_by_id_.end() || found->first != id) record.fail("id", field, "is no node's");
    return found->second;
  }

  std::vector<EdgeType> read_edge_types() {
    const NameList names = read_names("edgeTypes");
    std::vector<EdgeType> types;
    if (names.is_lost) {
      for (const std::string_view name : jsc::kEdgeTypes) types.push_back(jsc::edge_type(name));
    }
    for (std::size_t number = 0; number < names.count; ++number) {
      types.push_back(jsc::edge_type(strings()[static_cast<StringIndex>(names.first + number)]));
    }
    return types;
  }

  void read_edges() {
    const std::vector<EdgeType> types = read_edge_types();
    NameList names = read_names("edgeNames");
    NodeColumn<std::uint32_t> unnamed_counts(assembler_.node_count());
    read_records("edges", 4, [&](const Record& record) {
      if (assembler_.edge_count() == kMaxEdges) {
        record.reader->fail(InputError::Kind::limit, "there are too many edges");
      }
      if (record.values[2] >= types.size()) record.fail("edge type", 2, "is out of range");
      GraphAssembler::Edge edge{node_in(record, 0), node_in(record, 1), types[record.values[2]], 0};
      if (edge.type == EdgeType::hidden) {
        edge.name = ++unnamed_counts[edge.source];
        if (edge.source == assembler_.graph().root) make_root_edge(edge);
      } else if (edge.type == EdgeType::element) {
        if (record.values[3] >> 32 != 0) record.fail("index", 3, "is out of range");
        edge.name = static_cast<std::uint32_t>(record.values[3]);
      } else {
        edge.name = raw(name_in(names, record, 3));
      }
      assembler_.add_edge(edge);
    });
  }

  // As in V8, the root has a shortcut to each global object, and numbers the rest.
  void make_root_edge(GraphAssembler::Edge& edge) {
    const StringIndex name = assembler_.node(edge.target).name;
    const bool is_global = jsc::is_global(strings()[name]);
    edge.type = is_global ? EdgeType::shortcut : EdgeType::element;
    if (is_global) edge.name = raw(name);
  }

  using IdAndNode = std::pair<std::uint64_t, NodeIndex>;

  const StoredSections& sections_;
  const ByteReader& file_;
  GraphAssembler assembler_;
  std::vector<IdAndNode> nodes_by_id_;
};

}  // namespace

bool is_jsc_key(std::string_view key) {
  return key == "type" || std::ranges::find(kJscSections, key) != kJscSections.end();
}

bool is_jsc_heap(const StoredSections& sections) {
  return sections.contains("nodeClassNames") || !jsc_variant(sections).empty();
}

Graph read_jsc_heap(const StoredSections& sections, const ByteReader& file,
                    std::optional<InputError> damage) {
  std::string missing;
  for (const char* key : kJscSections) {
    if (!sections.contains(key)) missing.append(missing.empty() ? "" : ", ").append(key);
  }
  if (!damage && missing.empty()) return JscReader(sections, file).read();
  if (!damage) {
    damage = InputError(InputError::Kind::malformed, {file.file(), "", file.offset()},
                        "sections are missing: " + missing);
  } else if (!missing.empty()) {
    damage = with_remark(*damage, "; not whole: " + missing);
  }
  // Without its type, the width of a node would be a guess.
  const bool can_salvage = sections.contains("nodes") && sections.contains("type");
  if (!file.task().options().salvage) {
    throw can_salvage ? with_remark(*damage, "; --salvage gives what the rest allows") : *damage;
  }
  if (!can_salvage) throw with_remark(*damage, kNothingToSalvage);
  Graph graph = JscReader(sections, file).read();
  const char* consequence = missing.empty() ? kNothingIsLost : kNamesAreLost;
  mark_partial(graph, *damage, sections.contains("edges") ? consequence : kEdgesAreLost);
  return graph;
}

}  // namespace heapsnap
