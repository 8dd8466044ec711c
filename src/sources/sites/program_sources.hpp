#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/figures/modules.hpp"
#include "heapsnap/sites.hpp"
#include "sources/maps/script_map.hpp"
#include "sources/script_search.hpp"

namespace heapsnap::sites {

/// The files of a snapshot's scripts, each read at first need. Scripts are named by their nodes.
class ProgramSources {
 public:
  ProgramSources(const Graph& graph, const Modules& modules, SourceFolders folders, Task& task);

  /// Those of the program and its packages. Of a script that was loaded many times, only one.
  const std::vector<NodeIndex>& scripts() const { return distinct_; }
  bool is_programs(NodeIndex script) const { return entries_.contains(script); }
  /// Empty for the program's own. As the folder is called.
  std::string_view package(NodeIndex script) const { return entries_.at(script)->package; }

  /// Null if it is missing, has changed, or is the runtime's.
  const ScriptFile* file(NodeIndex script);
  /// As file(), for a script whose absence is worth a note.
  const ScriptFile* require(NodeIndex script);
  bool has_note() const { return !note_.empty(); }
  /// Says why the first script that was required since the last call has no file.
  std::string take_note() { return std::exchange(note_, {}); }

  /// What the author called a token.
  std::string_view original_word(NodeIndex script, js::TokenIndex token);
  /// The line of a token, without a reason.
  Site site_at(NodeIndex script, js::TokenIndex token);

 private:
  struct Entry {
    LoadedScript script;
    std::string package;
    std::optional<ScriptSearch> search{};
    std::optional<std::unique_ptr<ScriptMap>> map{};
  };

  std::string why_missing(const Entry& entry) const;
  const ScriptMap* map_for(NodeIndex script, js::TokenIndex token);

  const Modules& modules_;
  SourceFolders folders_;
  Task& task_;
  std::map<NodeIndex, std::shared_ptr<Entry>> entries_;
  std::vector<NodeIndex> distinct_;
  std::uint64_t bytes_read_ = 0;
  std::string note_;
};

}  // namespace heapsnap::sites
