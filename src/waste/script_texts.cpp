// The part of a script's text that is not code.
#include <algorithm>

#include "analysis/values/primitives.hpp"
#include "engines/module_names.hpp"
#include "waste/finders.hpp"

namespace heapsnap {
namespace {

// V8 gives a script a slot for each function in its text, compiled or not.
std::uint64_t count_functions(const Graph& graph, NodeIndex script) {
  std::uint64_t slots = 1;
  for (const EdgeIndex edge : graph.edges(script)) {
    const NodeIndex list = graph.edge_targets[edge];
    if (graph.node_types[list] != NodeType::string && graph.name(list).ends_with("WeakFixedArray"))
      slots = std::max<std::uint64_t>(slots, graph.self_sizes[list] / sizeof(std::uint64_t));
  }
  return slots;
}

NodeIndex inline_source_map(const Graph& graph, NodeIndex script) {
  for (const EdgeIndex edge : graph.edges(script)) {
    const NodeIndex url = graph.edge_targets[edge];
    const std::string_view role = graph.edge_text(edge);
    if (graph.node_types[url] == NodeType::string && graph.name(url).starts_with("data:") &&
        role != "name" && role != v8::kSourceEdge) {
      return url;
    }
  }
  return kNoNode;
}

}  // namespace

void find_source_text(const Graph& graph, WasteLedger& ledger,
                      std::span<const ScriptText> scripts) {
  static constexpr Remedy kMoveMap{WasteKind::source_text,
                                   "Its source map is inline: write that to a file of its own."};
  static constexpr Remedy kStripText{
      WasteKind::source_text,
      "It has much text for few functions: strip its comments, and move its data to a JSON file."};
  static constexpr Remedy kEscapeText{
      WasteKind::source_text,
      "A character beyond Latin-1 doubles the size of all its text: write those as \\u escapes."};
  // Ordinary code has a function in every few hundred characters.
  constexpr std::uint64_t kAmpleFunctionLength = 1000;
  constexpr std::uint64_t kShortestPaddedText = 16'000;
  constexpr std::uint64_t kPaddingRatio = 4;

  for (const ScriptText& script : scripts) {
    if (!ledger.is_free(script.node) || !ledger.is_free(script.source)) continue;
    const std::uint64_t width = is_two_byte(graph, script.source) ? 2 : 1;
    const std::uint64_t length = size_with_data(graph, script.source) / width;
    const NodeIndex map = inline_source_map(graph, script.node);
    const std::uint64_t map_length = map == kNoNode ? 0 : std::min(length, graph.self_sizes[map]);
    const std::uint64_t rest = length - map_length;
    const std::uint64_t ample = kAmpleFunctionLength * count_functions(graph, script.node);
    const bool is_padded = rest >= std::max(kShortestPaddedText, kPaddingRatio * ample);
    if (map == kNoNode && !is_padded && width == 1) continue;

    ledger.take_string(script.source);
    const auto record = [&](const Remedy& remedy, bool certain, std::uint64_t size) {
      if (size == 0) return;
      ledger.record_named(remedy, certain, script.node, size,
                          script.name.empty() ? "(unnamed scripts)" : script.name);
    };
    record(kMoveMap, true, map_length * width + ledger.take(map));
    record(kStripText, false, is_padded ? (rest - ample) * width : 0);
    record(kEscapeText, true, (is_padded ? ample : rest) * (width - 1));
  }
}

}  // namespace heapsnap
