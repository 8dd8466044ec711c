#include "analysis/figures/modules.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <unordered_set>

#include "engines/module_names.hpp"
#include "engines/script_urls.hpp"
#include "engines/v8_names.hpp"

namespace heapsnap {
namespace {

// A bundle's function lies in a wrapper or two, within the module.
constexpr int kDeepestModuleScope = 4;
// Where all of a program's files lie in one of these, its name is still worth showing.
constexpr std::string_view kCodeFolders[] = {"src", "lib", "dist", "build", "out"};

NodeIndex internal_target(const Graph& graph, NodeIndex node, std::string_view name) {
  return node == kNoNode ? kNoNode : graph.follow(node, EdgeType::internal, name);
}

// A string that was joined and then used as a whole has its text in its first half.
std::string_view property_text(const Graph& graph, NodeIndex object, std::string_view name) {
  NodeIndex text = graph.follow(object, EdgeType::property, name);
  if (text != kNoNode && graph.node_types[text] == NodeType::concatenated_string) {
    const NodeIndex second = internal_target(graph, text, "second");
    if (second == kNoNode || graph.name(second).empty())
      text = internal_target(graph, text, "first");
  }
  return text != kNoNode && graph.node_types[text] == NodeType::string ? graph.name(text) : "";
}

std::string_view folder_of(std::string_view path) { return path.substr(0, path.rfind('/') + 1); }

// The deepest folder that holds most of the program's own files. The rest may be a tool's.
std::string find_program_folder(const std::map<std::string, ModuleFile>& files) {
  std::vector<std::string> paths;
  std::set<std::string> installs;
  for (const auto& [path, file] : files) {
    if (file.is_runtime || is_remote_script(file.name) || folder_of(path).empty()) continue;
    if (file.package.empty()) paths.push_back(path);
    if (!file.package.empty()) installs.insert(path.substr(0, path.find("node_modules/")));
  }
  if (paths.empty()) return {};
  const std::string& middle = paths[paths.size() / 2];
  for (const std::string& install : installs) {
    if (install.size() > 1 && middle.starts_with(install)) return install;
  }
  const std::string& first = paths.front();
  std::string_view folder =
      folder_of({first.begin(), std::ranges::mismatch(first, paths.back()).in1});
  if (folder.size() <= 1) folder = folder_of(middle);
  const std::string_view unclosed = folder.substr(0, folder.size() - 1);
  const std::string_view parent = folder_of(unclosed);
  return std::string(v8::is_among(unclosed.substr(parent.size()), kCodeFolders) ? parent : folder);
}

}  // namespace

class Modules::Finder {
 public:
  Finder(Modules& modules, Task& task) : modules_(modules), graph_(*modules.graph_), task_(task) {}

  void run(const ScriptNames& scripts) {
    std::vector<bool> seen(graph_.locations.size());
    std::size_t step = 0;
    for (const auto [node, location] : graph_.located_nodes) {
      task_.poll(++step);
      if (seen[location] || graph_.node_types[node] != NodeType::closure) continue;
      seen[location] = true;
      add_function(node, graph_.locations[location]);
    }
    for (const NodeIndex node : graph_.nodes()) {
      task_.poll(raw(node));
      const NodeType type = graph_.node_types[node];
      if (type != NodeType::object && type != NodeType::hidden && type != NodeType::native)
        continue;
      const std::string_view name = graph_.name(node);
      if (v8::is_context(name)) count_scope(node);
      if (name == v8::kEsModule) add_es_module(node);
      if (name == nodejs::kModule) add_commonjs(node, "", "filename");
      if (name == nodejs::kBuiltinModule) add_commonjs(node, "node:", "id");
    }
    for (const auto& [info, scope] : only_scopes_) {
      const ModuleFile* file = scope == kNoNode ? nullptr : modules_.file_of(scope);
      if (file != nullptr && is_top_level(scope))
        modules_.roots_.emplace(scope, ModuleRoot{ModuleRoot::Kind::scope, file});
    }
    for (const auto& [edge, script_id] : scripts.declarers())
      modules_.declarers_.emplace(edge, &add_file(std::string(scripts[script_id])));
  }

 private:
  ModuleFile& add_file(const std::string& name) {
    const std::string path = script_path(name);
    const auto [entry, is_new] =
        modules_.files_.try_emplace(is_remote_script(name) ? name.substr(0, name.find('?')) : path);
    if (is_new) entry->second = {name, "", std::string(package_of(path)), is_runtime_script(name)};
    return entry->second;
  }

  const ModuleFile* add_script(NodeIndex script) {
    const auto [entry, is_new] = modules_.files_by_script_.try_emplace(script);
    const std::string name = is_new ? script_name(graph_, script) : "";
    if (name.empty()) return entry->second;
    ModuleFile& file = add_file(name);
    // The scripts within one page share its name, but not their text.
    const NodeIndex text = internal_target(graph_, script, v8::kSourceEdge);
    const bool is_by_text = is_remote_script(name) && text != kNoNode;
    file.is_reloaded |= !loads_.emplace(&file, is_by_text ? graph_.name(text) : "").second;
    return entry->second = &file;
  }

  void add_function(NodeIndex closure, Location location) {
    const NodeIndex script = script_of(graph_, closure);
    if (script == kNoNode) return;
    add_script(script);
    const NodeIndex shared = internal_target(graph_, closure, v8::kSharedEdge);
    const bool is_whole_file = location.line == 0 && location.column == 0;
    if (!is_whole_file) callable_.insert(internal_target(graph_, shared, v8::kOwnScopeInfoEdge));
    for (NodeIndex scope = internal_target(graph_, closure, v8::kContextEdge); is_scope(scope);
         scope = internal_target(graph_, scope, v8::kOuterContextEdge)) {
      const NodeIndex info = internal_target(graph_, scope, v8::kScopeInfoEdge);
      if (info == kNoNode || !modules_.scripts_by_scope_info_.emplace(info, script).second) break;
    }
  }

  bool is_scope(NodeIndex node) const {
    return node != kNoNode && v8::is_context(graph_.name(node));
  }

  void count_scope(NodeIndex scope) {
    const auto [entry, is_new] =
        only_scopes_.try_emplace(internal_target(graph_, scope, v8::kScopeInfoEdge), scope);
    if (!is_new) entry->second = kNoNode;
  }

  // The file does not say which scope is a module's. It is one whose code ran once and cannot be
  // called again, and likewise for those around it. That takes in the wrappers of bundles.
  bool is_top_level(NodeIndex scope) const {
    for (int depth = 0; depth < kDeepestModuleScope; ++depth) {
      const NodeIndex info = internal_target(graph_, scope, v8::kScopeInfoEdge);
      if (callable_.contains(info) || only_scopes_.at(info) != scope) return false;
      scope = internal_target(graph_, scope, v8::kOuterContextEdge);
      if (!is_scope(scope)) return true;
      if (!only_scopes_.contains(internal_target(graph_, scope, v8::kScopeInfoEdge))) break;
    }
    return false;
  }

  void add_commonjs(NodeIndex record, std::string_view scheme, std::string_view name_field) {
    const std::string_view name = property_text(graph_, record, name_field);
    if (name.empty() || graph_.follow(record, EdgeType::property, nodejs::kExports) == kNoNode)
      return;
    ModuleFile& file = add_file(std::string(scheme).append(name));
    file.is_reloaded |= !recorded_.insert(&file).second;
    modules_.roots_.emplace(record, ModuleRoot{ModuleRoot::Kind::commonjs, &file});
  }

  // Its fields have no names. First is a table of names and cells, which includes what it passes on
  // from other modules. Its own cells are in the field after its code.
  void add_es_module(NodeIndex module) {
    std::unordered_map<NodeIndex, std::string_view> names;
    const ModuleFile* file = nullptr;
    std::optional<std::uint32_t> cells_field;
    for (const EdgeIndex field : graph_.edges(module)) {
      if (graph_.edge_types[field] != EdgeType::hidden) continue;
      const NodeIndex part = graph_.edge_targets[field];
      if (graph_.node_types[part] != NodeType::array) {
        const NodeIndex function = internal_target(graph_, part, v8::kGeneratorFunctionEdge);
        const NodeIndex script = script_of(graph_, function != kNoNode ? function : part);
        if (script == kNoNode) continue;
        file = add_script(script);
        cells_field = graph_.edge_names[field] + 1;
      } else if (!cells_field) {
        read_export_names(part, names);
      } else if (file != nullptr && graph_.edge_names[field] == cells_field) {
        for (const EdgeIndex slot : graph_.edges(part)) {
          const auto cell = names.find(graph_.edge_targets[slot]);
          if (cell == names.end()) continue;
          modules_.roots_.emplace(cell->first,
                                  ModuleRoot{ModuleRoot::Kind::binding, file, cell->second});
        }
      }
    }
  }

  void read_export_names(NodeIndex table,
                         std::unordered_map<NodeIndex, std::string_view>& names) const {
    std::string_view name;
    for (const EdgeIndex slot : graph_.edges(table)) {
      const NodeIndex item = graph_.edge_targets[slot];
      if (graph_.node_types[item] == NodeType::string) {
        name = graph_.name(item);
      } else if (graph_.name(item) == v8::kCell) {
        names.emplace(item, name);
      }
    }
  }

  Modules& modules_;
  const Graph& graph_;
  Task& task_;
  std::unordered_set<NodeIndex> callable_;                // scope infos of live functions
  std::unordered_map<NodeIndex, NodeIndex> only_scopes_;  // by scope info; kNoNode for several
  std::set<std::pair<const ModuleFile*, std::string_view>> loads_;
  std::unordered_set<const ModuleFile*> recorded_;
};

Modules::Modules(const Graph& graph, const ScriptNames& scripts, Task& task) : graph_(&graph) {
  Finder(*this, task).run(scripts);
  folder_ = find_program_folder(files_);
  for (auto& [path, file] : files_) file.short_name = short_name(file.name);
}

const ModuleRoot* Modules::root(NodeIndex node) const {
  const auto found = roots_.find(node);
  return found != roots_.end() ? &found->second : nullptr;
}

NodeIndex Modules::script_of_scope(NodeIndex scope) const {
  const auto found =
      scripts_by_scope_info_.find(internal_target(*graph_, scope, v8::kScopeInfoEdge));
  return found != scripts_by_scope_info_.end() ? found->second : kNoNode;
}

const ModuleFile* Modules::file_of(NodeIndex node) const {
  const bool is_function = graph_->node_types[node] == NodeType::closure;
  const auto found =
      files_by_script_.find(is_function ? script_of(*graph_, node) : script_of_scope(node));
  return found != files_by_script_.end() ? found->second : nullptr;
}

const ModuleFile& Modules::declarer(const ModuleRoot& root, EdgeIndex edge) const {
  const auto found = declarers_.find(edge);
  return found != declarers_.end() ? *found->second : *root.file;
}

std::string Modules::short_name(std::string_view name) const {
  const std::string whole = script_path(name);
  std::string_view path = whole;
  if (!package_of(path).empty()) return std::string(from_packages_folder(path));
  if (is_remote_script(name)) return path.size() > 1 ? whole.substr(1) : bare_origin(name) + "/";
  if (path.starts_with(folder_)) path.remove_prefix(folder_.size());
  while (path.starts_with("../")) path.remove_prefix(3);
  return std::string(path);
}

}  // namespace heapsnap
