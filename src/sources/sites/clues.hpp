// What the heap says about where a leak's code is, before any source is read.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "analysis/figures/modules.hpp"
#include "analysis/heap/heap.hpp"
#include "heapsnap/leaks.hpp"
#include "sources/source_text.hpp"

namespace heapsnap::sites {

/// A field or variable on the leak's path.
struct Holder {
  enum class Kind : std::uint8_t { field, variable, exported, global };

  std::string_view name;
  Kind kind;
  NodeIndex source;
  /// The scripts that declare it: the variable's, or those of the classes of the field's object.
  /// For a plain object, the script of the nearest thing before it that has one.
  std::vector<NodeIndex> homes{};
  bool has_class = false;
  bool holds_function = false;
  NodeIndex closure = kNoNode;  ///< for a variable, a function that can see it
};

struct Callback {
  NodeIndex script;
  TextPosition position;
  int depth;  ///< how many references lie between what piles up and it
};

struct Clues {
  std::vector<Holder> cuts;
  std::vector<Holder> above;  ///< what holds the first cut, nearest first
  std::vector<Holder> below;  ///< between the first cut and the instance
  std::vector<Callback> callbacks;
  std::vector<Callback> stack;  ///< the functions that allocated an instance, innermost first
  std::vector<std::string_view> classes;  ///< of what piles up, where the program would name them
  std::vector<std::string_view> keys;     ///< of an object literal that piles up
  std::vector<std::string_view> makers;   ///< the runtime's functions that make such things
  std::string_view tag;                   ///< of an element that piles up
  std::string_view event;
  NodeIndex instance = kNoNode;
  bool are_modules = false;  ///< whether what piles up are the copies of a CommonJS module
};

class ClueFinder {
 public:
  /// `named` is the heap that the findings speak of, and `heap` the same before any source map.
  ClueFinder(const Heap& heap, const Heap& named, Task& task);

  Clues find(const Leak& leak) const;

 private:
  EdgeIndex edge_of(const LeakCut& cut) const;
  std::optional<Holder> holder_of(EdgeIndex edge, std::span<const PathStep> before) const;
  std::vector<NodeIndex> scripts_of(NodeIndex node) const;
  void find_above(std::span<const PathStep> before, Clues& clues) const;
  void find_makers(std::span<const PathStep> steps, Clues& clues) const;
  bool stays_within_entry(EdgeIndex edge) const;
  void find_callbacks(std::span<const PathStep> steps, std::size_t fewest, Clues& clues) const;
  void find_stack(const Leak& leak, Clues& clues) const;
  void find_names(NodeIndex node, Clues& clues) const;
  std::string_view event_on(std::span<const PathStep> steps) const;

  const Heap& heap_;
  const Heap& named_;
  const Graph& graph_;
  const Modules& modules_;
  Task& task_;
  std::vector<std::uint32_t> closure_counts_;  // by location
  std::unordered_map<std::uint32_t, NodeIndex> scripts_by_id_;
  std::unordered_map<const ModuleFile*, NodeIndex> scripts_by_file_;
  std::unordered_map<std::uint32_t, const TraceNode*> traces_by_id_;
};

}  // namespace heapsnap::sites
