#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string_view>

#include "analysis/heap/heap.hpp"
#include "sources/maps/script_map.hpp"

namespace heapsnap {

using MapsByScriptId = std::map<std::uint32_t, const ScriptMap*>;

/// A variable or a private field, as its author wrote it.
struct OriginalMember {
  EdgeIndex edge;
  std::string_view name;
  std::string_view source;  ///< the file that declares a module's variable; otherwise empty
};

/// Reports each such edge of the scripts whose files are at hand.
void find_original_members(const Heap& heap, const MapsByScriptId& maps, Task& task,
                           const std::function<void(const OriginalMember&)>& report);

}  // namespace heapsnap
