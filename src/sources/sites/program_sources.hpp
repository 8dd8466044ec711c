#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/figures/modules.hpp"
#include "heapsnap/sites.hpp"
#include "sources/maps/script_map.hpp"
#include "sources/script_file.hpp"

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
  /// Says why a script of the program has no file.
  std::string why_missing(NodeIndex script) const;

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

  const ScriptMap* map_for(NodeIndex script, js::TokenIndex token);

  const Modules& modules_;
  SourceFolders folders_;
  Task& task_;
  std::map<NodeIndex, std::shared_ptr<Entry>> entries_;
  std::vector<NodeIndex> distinct_;
  std::uint64_t bytes_read_ = 0;
};

}  // namespace heapsnap::sites
