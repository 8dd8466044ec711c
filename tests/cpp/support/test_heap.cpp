#include "support/test_heap.hpp"

#include <algorithm>
#include <array>
#include <random>
#include <stdexcept>
#include <utility>

#include "base/text.hpp"

namespace heapsnap::test {
namespace {

std::string quoted_list(const std::vector<std::string>& items, const std::string& separator = ",") {
  std::string text;
  for (const std::string& item : items) text += (text.empty() ? "" : separator) + json_quoted(item);
  return "[" + text + "]";
}

void add_record(std::string& array, std::initializer_list<std::uint64_t> numbers) {
  for (const std::uint64_t number : numbers) {
    if (!array.empty()) array += ',';
    array += std::to_string(number);
  }
  array += '\n';
}

}  // namespace

NodeIndex TestHeap::add(NodeType type, std::string name, std::uint64_t size) {
  nodes_.push_back({type, std::move(name), size, 2 * nodes_.size() + 1});
  return static_cast<NodeIndex>(nodes_.size() - 1);
}

NodeIndex TestHeap::global(std::uint64_t size) {
  const NodeIndex node = object("global", size);
  link(kRoot, "global", node, EdgeType::shortcut);
  return node;
}

NodeIndex TestHeap::member(NodeIndex holder, std::string property, std::string name,
                           std::uint64_t size) {
  const NodeIndex node = object(std::move(name), size);
  link(holder, std::move(property), node);
  return node;
}

void TestHeap::link(NodeIndex from, std::string name, NodeIndex to, EdgeType type) {
  (*this)[from].edges.push_back({type, std::move(name), to});
}

void TestHeap::weak_map_entry(NodeIndex table, NodeIndex key, NodeIndex value) {
  const auto describe = [&](NodeIndex node) {
    return (*this)[node].name + " @" + std::to_string((*this)[node].id);
  };
  const std::string tag = " / part of key (" + describe(key) + ") -> value (" + describe(value) +
                          ") pair in WeakMap (table @" + std::to_string((*this)[table].id) + ")";
  link(key, "1" + tag, value, EdgeType::internal);
  link(table, "2" + tag, value, EdgeType::internal);
  link(table, "3", key, EdgeType::weak);
}

std::map<std::string, std::string> TestHeap::sections() const {
  constexpr std::uint64_t kNodeFields = 7;
  std::vector<std::string> strings;
  std::map<std::string, std::uint64_t> indexes;
  const auto intern = [&](const std::string& text) {
    const auto [entry, is_new] = indexes.try_emplace(text, strings.size());
    if (is_new) strings.push_back(text);
    return entry->second;
  };
  intern("<dummy>");
  std::string nodes;
  std::string edges;
  std::string locations;
  std::size_t edge_count = 0;
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    const TestNode& node = nodes_[i];
    add_record(nodes, {raw(node.type), intern(node.name), node.id, node.size, node.edges.size(), 0,
                       raw(node.detachedness)});
    if (const auto& at = node.location) {
      add_record(locations, {i * kNodeFields, at->script_id, at->line, at->column});
    }
    for (const TestEdge& edge : node.edges) {
      const std::uint64_t name =
          Graph::is_indexed(edge.type) ? std::stoull(edge.name) : intern(edge.name);
      add_record(edges, {raw(edge.type), name, raw(edge.target) * kNodeFields});
      ++edge_count;
    }
  }
  Graph standard;
  standard.node_type_names.pop_back();
  const std::string header =
      R"({"meta":{"node_fields":["type","name","id","self_size","edge_count","trace_node_id",)"
      R"("detachedness"],"node_types":[)" +
      quoted_list(standard.node_type_names) +
      R"(,"string","number","number","number","number","number"],)"
      R"("edge_fields":["type","name_or_index","to_node"],"edge_types":[)" +
      quoted_list(standard.edge_type_names) +
      R"(,"string_or_number","node"],"location_fields":["object_index","script_id","line",)"
      R"("column"]},"node_count":)" +
      std::to_string(nodes_.size()) + R"(,"edge_count":)" + std::to_string(edge_count) + "}";
  return {{"snapshot", header},
          {"nodes", "[" + nodes + "]"},
          {"edges", "[" + edges + "]"},
          {"locations", "[" + locations + "]"},
          {"strings", quoted_list(strings, ",\n")}};
}

std::string TestHeap::json() const {
  const std::map<std::string, std::string> values = sections();
  std::string text;
  for (const std::string key : {"snapshot", "nodes", "edges", "locations", "strings"}) {
    text += (text.empty() ? "{\"" : ",\n\"") + key + "\":" + values.at(key);
  }
  return text + "}";
}

TestHeap random_heap(unsigned seed, unsigned most_nodes) {
  constexpr std::array kNodeTypes{NodeType::object, NodeType::object, NodeType::array,
                                  NodeType::hidden, NodeType::native, NodeType::closure};
  constexpr std::array kEdgeTypes{EdgeType::property, EdgeType::property, EdgeType::property,
                                  EdgeType::element,  EdgeType::internal, EdgeType::context,
                                  EdgeType::hidden,   EdgeType::weak,     EdgeType::shortcut};
  std::mt19937 random(seed);
  const auto below = [&](std::size_t limit) {
    return static_cast<std::uint32_t>(random() % limit);
  };
  TestHeap heap;
  const auto any_node = [&] { return NodeIndex{below(heap.size())}; };
  const auto link = [&](NodeIndex from, NodeIndex to) {
    const std::string name = std::to_string(below(9));
    heap.link(from, name, to, kEdgeTypes[below(kEdgeTypes.size())]);
  };
  // From bushy trees to long chains, with anything from no extra edges to many.
  const std::size_t reach = 1 + below(below(2) == 0 ? 3 : most_nodes);
  for (std::uint32_t count = 1 + below(most_nodes); count > 0; --count) {
    const NodeIndex parent{static_cast<std::uint32_t>(heap.size()) - 1 -
                           below(std::min(reach, heap.size()))};
    const NodeType type = kNodeTypes[below(kNodeTypes.size())];
    const std::string name = "Class" + std::to_string(below(4));
    const NodeIndex node = heap.add(type, name, below(50));
    if (below(12) != 0) link(parent, node);
  }
  for (std::uint32_t count = below(1 + heap.size() * below(5) / 2); count > 0; --count) {
    const NodeIndex from = any_node();
    link(from, any_node());
  }
  for (std::uint32_t hubs = below(2) * below(5); hubs > 0; --hubs) {
    const NodeIndex hub = any_node();
    const std::uint32_t first = below(heap.size());
    for (std::uint32_t from = first; from < heap.size(); from += 1 + below(4) / 3) {
      heap.link(NodeIndex{from}, "map", hub, EdgeType::internal);
    }
  }
  for (std::uint32_t count = below(4); count > 0; --count) {
    const std::array entry{any_node(), any_node(), any_node()};
    heap.weak_map_entry(entry[0], entry[1], entry[2]);
  }
  for (std::uint32_t count = below(3); count > 0; --count) {
    heap.link(TestHeap::kRoot, "global", any_node(), EdgeType::shortcut);
  }
  return heap;
}

std::string sample_path(int number) {
  return HEAPSNAP_SOURCE_DIR "/samples/" + std::to_string(number) + ".heapsnapshot.gz";
}

InputError load_error(const std::string& bytes) {
  try {
    load_bytes(bytes, {}, "test");
  } catch (const InputError& error) {
    return error;
  }
  throw std::logic_error("the bytes loaded");
}

}  // namespace heapsnap::test
