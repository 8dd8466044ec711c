#include "sources/maps/source_mapping.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "graph/graph_copy.hpp"
#include "sources/maps/original_functions.hpp"
#include "sources/maps/original_members.hpp"

namespace heapsnap {
namespace {

class SourceMapper {
 public:
  SourceMapper(const Heap& heap, const std::filesystem::path& folder, Task& task)
      : heap_(heap),
        minified_(heap.graph()),
        folder_(folder),
        folders_({folder}, task),
        task_(task),
        graph_(copy_graph(minified_)),
        names_(heap.script_names(task).all()) {}

  std::shared_ptr<const Heap> run() && {
    find_maps();
    rename_functions();
    rename_members();
    rename_trace_functions();
    return std::make_shared<const Heap>(
        std::move(graph_), ScriptNames(std::move(names_), std::move(declarers_)), heap_.name(),
        task_, Heap::Unmapped{std::make_shared<const Heap>(heap_, Options{}), folder_});
  }

 private:
  void find_maps() {
    std::map<std::string, std::pair<std::string_view, const ScriptMap*>> last_loads;
    for (const auto& [node, script] : find_loaded_scripts(minified_, task_)) {
      task_.poll();
      // A script that was loaded again and again is read once.
      auto& [start, map] = last_loads[script.name];
      if (map == nullptr || start != script.start) {
        std::unique_ptr<ScriptFile> file = find_script_file(script, folders_).file;
        std::unique_ptr<ScriptMap> found = find_script_map(
            script, file.get(), folders_, MapPlaces::folders, task_, graph_.warnings);
        if (!found) continue;
        start = *script.start;
        map = found.get();
        found_.emplace_back(std::move(file), std::move(found));
      }
      maps_.emplace(node, map);
    }
    if (maps_.empty())
      graph_.warnings.emplace_back("no script of this snapshot has a source map in that folder");
    for (const auto [node, location] : minified_.located_nodes) {
      const std::uint32_t id = minified_.locations[location].script_id;
      if (minified_.node_types[node] != NodeType::closure || maps_by_id_.contains(id)) continue;
      const auto found = maps_.find(script_of(minified_, node));
      maps_by_id_[id] = found != maps_.end() && !is_mapped_script(id) ? found->second : nullptr;
    }
    std::erase_if(maps_by_id_, [](const auto& entry) { return entry.second == nullptr; });
  }

  StringIndex intern(std::string_view text) {
    const auto [entry, is_new] = added_.try_emplace(std::string(text));
    if (is_new) entry->second = graph_.strings.add(text);
    return entry->second;
  }

  std::uint32_t add_source(std::string_view source) {
    const std::uint32_t id = mapped_script_id(source);
    names_[id] = source;
    return id;
  }

  // Closures, and objects, which have their constructor's name and place.
  void rename_functions() {
    std::map<std::pair<std::uint32_t, StringIndex>, StringIndex> renamed;
    for (const auto [node, number] : minified_.located_nodes) {
      task_.poll(raw(node));
      const auto map = maps_by_id_.find(minified_.locations[number].script_id);
      if (map == maps_by_id_.end()) continue;
      const StringIndex name = minified_.node_names[node];
      const auto [entry, is_new] = renamed.try_emplace({number, name}, name);
      if (is_new) entry->second = restore_function(*map->second, number, name);
      graph_.node_names[node] = entry->second;
    }
  }

  // Moves a location to the author's file, and returns the name that the author gave it.
  StringIndex restore_function(const ScriptMap& map, std::uint32_t location, StringIndex name) {
    const Location& at = minified_.locations[location];
    const auto original =
        find_original_function(map, minified_.strings[name], {at.line, at.column});
    if (!original) return name;
    graph_.locations[location] = {add_source(original->source), original->position.line,
                                  original->position.column};
    return original->name == minified_.strings[name] ? name : intern(original->name);
  }

  void rename_members() {
    find_original_members(heap_, maps_by_id_, task_, [&](const OriginalMember& member) {
      if (minified_.edge_types[member.edge] == EdgeType::hidden)  // a variable of a block
        graph_.edge_types[member.edge] = EdgeType::context;
      if (member.name != minified_.edge_text(member.edge))
        graph_.edge_names[member.edge] = raw(intern(member.name));
      if (!member.source.empty()) declarers_[member.edge] = add_source(member.source);
    });
  }

  // Their lines and columns count from 1.
  void rename_trace_functions() {
    for (TraceFunction& function : graph_.trace_functions) {
      const Location at = function.location;
      const auto map = maps_by_id_.find(at.script_id);
      if (map == maps_by_id_.end() || at.line == 0 || at.column == 0) continue;
      const auto original = find_original_function(*map->second, minified_.strings[function.name],
                                                   {at.line - 1, at.column - 1});
      if (!original) continue;
      function = {intern(original->name),
                  intern(original->source),
                  {add_source(original->source), original->position.line + 1,
                   original->position.column + 1}};
    }
  }

  const Heap& heap_;
  const Graph& minified_;
  const std::filesystem::path& folder_;
  SourceFolders folders_;
  Task& task_;
  Graph graph_;
  ScriptNames::Names names_;
  ScriptNames::Declarers declarers_;
  std::vector<std::pair<std::unique_ptr<ScriptFile>, std::unique_ptr<ScriptMap>>> found_;
  std::map<NodeIndex, const ScriptMap*> maps_;
  MapsByScriptId maps_by_id_;
  std::map<std::string, StringIndex> added_;
};

}  // namespace

std::shared_ptr<const Heap> apply_source_maps(const Heap& heap, const std::filesystem::path& folder,
                                              Task& task) {
  return SourceMapper(heap, folder, task).run();
}

void apply_source_maps(std::span<CallFrame> frames, const std::filesystem::path& folder, Task& task,
                       std::vector<std::string>& warnings) {
  SourceFolders folders({folder}, task);
  std::map<std::string, std::vector<CallFrame*>> by_script;
  for (CallFrame& frame : frames) {
    if (frame.line != 0 && frame.column != 0) by_script[frame.script_name].push_back(&frame);
  }
  bool found_any = false;
  for (const auto& [name, members] : by_script) {
    LoadedScript script{name};
    for (const CallFrame* frame : members)
      script.functions.try_emplace({frame->line - 1, frame->column - 1});
    const std::unique_ptr<ScriptFile> file = find_script_file(script, folders).file;
    const std::unique_ptr<ScriptMap> map =
        find_script_map(script, file.get(), folders, MapPlaces::folders, task, warnings);
    if (!map) continue;
    found_any = true;
    for (CallFrame* frame : members) {
      const auto original =
          find_original_function(*map, frame->name, {frame->line - 1, frame->column - 1});
      if (!original) continue;
      *frame = {std::string(original->name), std::string(original->source),
                mapped_script_id(original->source), original->position.line + 1,
                original->position.column + 1};
    }
  }
  if (!found_any)
    warnings.emplace_back("no script of this profile has a source map in that folder");
}

}  // namespace heapsnap
