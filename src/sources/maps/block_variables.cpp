// A scope's description lists its names in order, and its edges are numbered in that order too. But
// a small integer takes no number, and `undefined` and its like take a number but no edge. So each
// name is matched with the numbers that it can have, going by how the source declares it.
#include "sources/maps/block_variables.hpp"

#include <bitset>
#include <cstddef>
#include <cstdint>

#include "base/text.hpp"
#include "engines/module_names.hpp"

namespace heapsnap {
namespace {

// V8 keeps a longer list of names as a hash table, in no order.
constexpr std::size_t kMostBlockVariables = 75;
using SlotNumbers = std::bitset<kMostBlockVariables + 1>;

struct BlockVariable {
  enum class Start : std::uint8_t { unknown, number, object, function };

  std::string_view name;
  Start start = Start::unknown;
  std::string_view class_name{};  // an object's, if the declaration shows it
};

BlockVariable declared_variable(const js::Tokens& tokens, js::TokenIndex declaration) {
  using enum BlockVariable::Start;
  const std::string_view name = tokens[declaration];
  if (tokens.is_any(declaration - 1, {"function", "*", "class"})) return {name, function};
  if (tokens[declaration + 1] != "=") return {name};
  const js::TokenIndex first = declaration + 2;
  const js::TokenIndex last = tokens.expression_end(first);
  if (first == last && first < tokens.size() && is_digit(tokens[first][0]) &&
      !tokens[first].ends_with('n'))
    return {name, number};
  // As in `[...]`, `{...}` and `new Map(...)`, with nothing applied to the result.
  const js::TokenIndex opening = tokens.partner(last);
  if (opening == first && tokens[first] == "[") return {name, object, "Array"};
  if (opening == first && tokens[first] == "{") return {name, object, "Object"};
  if (opening == first + 2 && tokens[first] == "new") return {name, object, tokens[first + 1]};
  return {name};
}

std::vector<BlockVariable> list_block_variables(const Graph& graph, NodeIndex scope,
                                                const js::Scope& block, const js::Tokens& tokens) {
  std::vector<BlockVariable> variables;
  const NodeIndex info = graph.follow(scope, EdgeType::internal, v8::kScopeInfoEdge);
  if (info == kNoNode) return {};
  for (const EdgeIndex edge : graph.edges(info)) {
    const NodeIndex name = graph.edge_targets[edge];
    if (graph.node_types[name] != NodeType::string) continue;
    const auto declared = block.declarations.find(graph.name(name));
    if (declared == block.declarations.end() || variables.size() == kMostBlockVariables) return {};
    variables.push_back(declared_variable(tokens, declared->second));
  }
  return variables;
}

bool can_be_integer(const BlockVariable& variable) {
  using enum BlockVariable::Start;
  return variable.start == unknown || variable.start == number;
}

bool can_hold(const Graph& graph, const BlockVariable& variable, EdgeIndex edge) {
  using enum BlockVariable::Start;
  if (edge == kNoEdge) return variable.start != function && variable.start != number;
  const NodeIndex value = graph.edge_targets[edge];
  if (variable.start == function) return graph.node_types[value] == NodeType::closure;
  if (variable.start == number) return graph.node_types[value] == NodeType::number;
  return variable.class_name.empty() || graph.name(value) == variable.class_name;
}

std::vector<NamedEdge> match_slots(const Graph& graph, NodeIndex scope,
                                   const std::vector<BlockVariable>& variables) {
  const std::size_t count = variables.size();
  std::vector<EdgeIndex> slots(count, kNoEdge);
  // The numbers that can come next after each variable, if the rest are to take up every edge.
  std::vector<SlotNumbers> ends(count + 1, ~SlotNumbers());
  for (const EdgeIndex edge : graph.edges(scope)) {
    if (graph.edge_types[edge] == EdgeType::context) return {};
    if (graph.edge_types[edge] != EdgeType::hidden) continue;
    if (graph.edge_names[edge] >= count) return {};
    slots[graph.edge_names[edge]] = edge;
    ends[count] &= ~SlotNumbers() << (graph.edge_names[edge] + 1);
  }
  const auto takes = [&](std::size_t at, std::size_t slot) {
    return ends[at + 1][slot + 1] && can_hold(graph, variables[at], slots[slot]);
  };
  for (std::size_t at = count; at-- > 0;) {
    ends[at] = can_be_integer(variables[at]) ? ends[at + 1] : SlotNumbers();
    for (std::size_t slot = 0; slot <= at; ++slot)
      ends[at][slot] = ends[at][slot] || takes(at, slot);
  }

  std::vector<std::vector<std::string_view>> takers(count);
  SlotNumbers reached = 1;
  for (std::size_t at = 0; at < count; ++at) {
    SlotNumbers next = can_be_integer(variables[at]) ? reached : SlotNumbers();
    for (std::size_t slot = 0; slot <= at; ++slot) {
      if (!reached[slot] || !takes(at, slot)) continue;
      takers[slot].push_back(variables[at].name);
      next.set(slot + 1);
    }
    reached = next;
  }
  std::vector<NamedEdge> named;
  for (std::size_t slot = 0; slot < count; ++slot) {
    if (slots[slot] != kNoEdge && takers[slot].size() == 1)
      named.emplace_back(slots[slot], takers[slot][0]);
  }
  return named;
}

}  // namespace

std::vector<NamedEdge> name_block_variables(const Graph& graph, NodeIndex scope,
                                            const js::Scope& block, const js::Tokens& tokens) {
  std::vector<BlockVariable> variables = list_block_variables(graph, scope, block, tokens);
  std::vector<NamedEdge> named = match_slots(graph, scope, variables);
  if (!named.empty()) return named;
  // Some variable has since been given a value of another kind.
  for (BlockVariable& variable : variables) {
    variable.class_name = {};
    if (can_be_integer(variable)) variable.start = BlockVariable::Start::unknown;
  }
  return match_slots(graph, scope, variables);
}

}  // namespace heapsnap
