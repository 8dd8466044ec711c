#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "base/task.hpp"
#include "heapsnap/graph.hpp"

namespace heapsnap {

/// The names of scripts, by the ids that locations use. The file has no such table: a script's
/// name is on the node that any of its functions leads to.
class ScriptNames {
 public:
  using Names = std::map<std::uint32_t, std::string>;

  ScriptNames(const Graph& graph, Task& task);
  explicit ScriptNames(Names names) : names_(std::move(names)) {}

  const Names& all() const { return names_; }

  /// Empty if unknown, or if the script has no name.
  std::string_view operator[](std::uint32_t script_id) const {
    const auto found = names_.find(script_id);
    return found != names_.end() ? std::string_view(found->second) : std::string_view{};
  }

 private:
  Names names_;
};

}  // namespace heapsnap
