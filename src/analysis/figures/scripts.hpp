#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "base/task.hpp"
#include "heapsnap/graph.hpp"

namespace heapsnap {

/// The node of a function's script, from its closure or its shared part. kNoNode if it has none.
NodeIndex script_of(const Graph& graph, NodeIndex function);

/// The path or URL that a script was loaded from, or else its `sourceURL`. May be empty.
std::string script_name(const Graph& graph, NodeIndex script);

/// A script's `sourceMappingURL`, or empty. V8 cuts an inline map short, like any long string.
std::string_view source_map_url(const Graph& graph, NodeIndex script);

/// An id for a file that a source map names. It is the same in every snapshot and on every
/// platform, so that comparisons still match classes.
std::uint32_t mapped_script_id(std::string_view source);
bool is_mapped_script(std::uint32_t script_id);

/// The names of scripts, by the ids that locations use. The file has no such table: a script's
/// name is on the node that any of its functions leads to.
class ScriptNames {
 public:
  using Names = std::map<std::uint32_t, std::string>;
  /// For variables of a bundle, the id of the file that a source map says declares them.
  using Declarers = std::map<EdgeIndex, std::uint32_t>;

  ScriptNames(const Graph& graph, Task& task);
  explicit ScriptNames(Names names, Declarers declarers = {})
      : names_(std::move(names)), declarers_(std::move(declarers)) {}

  const Names& all() const { return names_; }
  const Declarers& declarers() const { return declarers_; }

  /// Empty if unknown, or if the script has no name.
  std::string_view operator[](std::uint32_t script_id) const {
    const auto found = names_.find(script_id);
    return found != names_.end() ? std::string_view(found->second) : std::string_view{};
  }

 private:
  Names names_;
  Declarers declarers_;
};

}  // namespace heapsnap
