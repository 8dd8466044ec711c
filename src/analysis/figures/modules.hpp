// The program's files, and the nodes in which each keeps its top-level variables.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "analysis/figures/scripts.hpp"
#include "base/task.hpp"
#include "heapsnap/graph.hpp"

namespace heapsnap {

struct ModuleFile {
  std::string name;        ///< the path or URL that the snapshot gives
  std::string short_name;  ///< from the program's folder, or from "node_modules/"
  std::string package;     ///< empty unless it lies in one
  bool is_runtime = false;
  /// Loaded more than once, so that its variables last only while something else holds them.
  bool is_reloaded = false;
};

/// A node that holds what a file declares at its top level.
struct ModuleRoot {
  enum class Kind : std::uint8_t {
    scope,     ///< the variables that the file's functions use
    commonjs,  ///< Node's record of a module, with its `exports`
    binding,   ///< the cell of one variable that an ES module exports
  };

  Kind kind;
  const ModuleFile* file;
  std::string_view name{};  ///< a binding's
};

class Modules {
 public:
  Modules(const Graph& graph, const ScriptNames& scripts, Task& task);
  Modules(Modules&&) = default;

  /// In the order of the nodes.
  const std::map<NodeIndex, ModuleRoot>& roots() const { return roots_; }
  /// Null for any other node.
  const ModuleRoot* root(NodeIndex node) const;
  /// The file whose code made a closure or a scope. Null if it is unknown or has no name.
  const ModuleFile* file_of(NodeIndex node) const;
  /// The file that declares the variable which `edge` of a root stands for. In a bundle that a
  /// source map was applied to, this is the author's file.
  const ModuleFile& declarer(const ModuleRoot& root, EdgeIndex edge) const;
  /// The script whose code made a scope, or kNoNode.
  NodeIndex script_of_scope(NodeIndex scope) const;

  /// Any path or URL as people would write it, such as "src/cache.js".
  std::string short_name(std::string_view name) const;

 private:
  class Finder;

  const Graph* graph_;
  std::map<std::string, ModuleFile> files_;  // by name, without a query
  std::map<NodeIndex, ModuleRoot> roots_;
  std::unordered_map<NodeIndex, const ModuleFile*> files_by_script_;
  std::unordered_map<NodeIndex, NodeIndex> scripts_by_scope_info_;
  std::unordered_map<EdgeIndex, const ModuleFile*> declarers_;
  std::string folder_;  // the program's; empty, or ends in a slash
};

}  // namespace heapsnap
