// What a recording knows of the scripts that ran, by which their files can be recognised.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/task.hpp"
#include "heapsnap/graph.hpp"
#include "sources/source_text.hpp"

namespace heapsnap {

struct LoadedScript {
  std::string name;
  /// The snapshot's copy of its text, which V8 cuts short. A profile has none.
  std::optional<std::string_view> start{};
  std::uint64_t text_size = 0;  ///< of that string in the heap, or 0 where it says nothing
  std::string_view map_url{};
  std::map<TextPosition, std::string_view> functions{};  ///< the names of the live ones
};

/// The flat string that holds a script's text, or kNoNode.
NodeIndex script_text(const Graph& graph, NodeIndex script);

/// The named scripts that have live functions, by their nodes. They view the graph's strings.
std::map<NodeIndex, LoadedScript> find_loaded_scripts(const Graph& graph, Task& task);

}  // namespace heapsnap
