#include "heapsnap/graph_builder.hpp"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "api/loaded.hpp"
#include "base/limits.hpp"
#include "graph/graph_assembler.hpp"
#include "graph/string_interner.hpp"
#include "heapsnap/error.hpp"

namespace heapsnap {

struct GraphBuilder::State {
  GraphAssembler assembler;
  StringInterner strings{assembler.graph().strings};
  std::map<Location, std::uint32_t> location_numbers;
  std::vector<LocatedNode> located_nodes;

  StringIndex intern(std::string_view text) {
    if (assembler.graph().strings.size() == kMaxStrings) throw UsageError("too many names");
    return strings.intern(text);
  }

  void require_node(NodeIndex node) const {
    if (raw(node) < assembler.node_count()) return;
    throw UsageError("node " + std::to_string(raw(node)) + " has not been added");
  }

  void require_edge(NodeIndex source, NodeIndex target, EdgeType type, bool is_indexed) const {
    require_node(source);
    require_node(target);
    if (type > EdgeType::weak)
      throw UsageError("there is no edge type " + std::to_string(raw(type)));
    if (Graph::is_indexed(type) != is_indexed) {
      throw UsageError("element and hidden edges have an index, and all others have a name");
    }
    if (assembler.edge_count() == kMaxEdges) throw UsageError("too many edges");
  }
};

GraphBuilder::GraphBuilder() = default;
GraphBuilder::GraphBuilder(GraphBuilder&& other) noexcept = default;
GraphBuilder& GraphBuilder::operator=(GraphBuilder&& other) noexcept = default;
GraphBuilder::~GraphBuilder() = default;

GraphBuilder::State& GraphBuilder::state() {
  if (!state_) state_ = std::make_unique<State>();
  return *state_;
}

NodeIndex GraphBuilder::add_node(NodeType type, std::string_view name, std::uint64_t id,
                                 std::uint64_t self_size, Detachedness detachedness) {
  if (type > NodeType::undefined)
    throw UsageError("there is no node type " + std::to_string(raw(type)));
  if (detachedness > Detachedness::detached) {
    throw UsageError("there is no detachedness " + std::to_string(raw(detachedness)));
  }
  if (id >> 63 != 0) throw UsageError("the id " + std::to_string(id) + " does not fit 63 bits");
  if (!state().assembler.has_room_for(self_size)) {
    throw UsageError("too many nodes, or their sizes add up to over 2^62 bytes");
  }
  return state().assembler.add_node({type, state().intern(name), id, self_size, detachedness});
}

void GraphBuilder::add_edge(NodeIndex source, NodeIndex target, EdgeType type,
                            std::string_view name) {
  state().require_edge(source, target, type, false);
  state().assembler.add_edge({source, target, type, raw(state().intern(name))});
}

void GraphBuilder::add_indexed_edge(NodeIndex source, NodeIndex target, EdgeType type,
                                    std::uint32_t index) {
  state().require_edge(source, target, type, true);
  state().assembler.add_edge({source, target, type, index});
}

void GraphBuilder::set_location(NodeIndex node, const Location& location) {
  state().require_node(node);
  std::vector<Location>& locations = state().assembler.graph().locations;
  const auto [entry, is_new] =
      state().location_numbers.try_emplace(location, static_cast<std::uint32_t>(locations.size()));
  if (is_new) locations.push_back(location);
  state().located_nodes.push_back({node, entry->second});
}

Snapshot GraphBuilder::finish(const Options& options, const std::string& name) {
  if (state().assembler.node_count() == 0) throw UsageError("a graph needs at least a root");
  const std::unique_ptr<State> built = std::move(state_);
  Task task(options);
  Graph graph = std::move(built->assembler).finish(task);
  graph.located_nodes.resize(built->located_nodes.size());
  std::ranges::copy(built->located_nodes, graph.located_nodes.begin());
  return snapshot_of(std::move(graph), name, task);
}

}  // namespace heapsnap
