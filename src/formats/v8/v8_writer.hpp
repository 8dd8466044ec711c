#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "base/task.hpp"
#include "heapsnap/graph.hpp"

namespace heapsnap {

/// In the header of each file that is written here, all of which are redacted copies.
inline constexpr std::string_view kRedactedMark = R"("heapsnap_redacted":true)";

/// The text to write a graph with, in place of its own. The columns are as in Graph.
struct GraphText {
  StringPool strings;
  NodeColumn<StringIndex> node_names;
  EdgeColumn<std::uint32_t> edge_names;
  std::vector<TraceFunction> trace_functions;
};

/// Writes a .heapsnapshot or .heaptimeline, with its sections in the order that DevTools needs.
void write_v8_snapshot(const Graph& graph, const GraphText& text, Task& task,
                       const std::function<void(std::string_view)>& sink);

}  // namespace heapsnap
