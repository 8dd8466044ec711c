#include "analysis/rewrite/source_mapping.hpp"

#include <algorithm>
#include <map>
#include <system_error>
#include <utility>

#include "analysis/rewrite/original_names.hpp"
#include "graph/graph_columns.hpp"
#include "io/decompress.hpp"
#include "io/source.hpp"

namespace heapsnap {
namespace {

namespace fs = std::filesystem;

std::string_view last_part(std::string_view path) {
  return path.substr(path.find_last_of("/\\") + 1);
}

class MapFolder {
 public:
  explicit MapFolder(const fs::path& folder) {
    try {
      for (const fs::directory_entry& entry : fs::recursive_directory_iterator(
               folder, fs::directory_options::skip_permission_denied)) {
        if (entry.path().extension() == ".map" && entry.is_regular_file()) {
          maps_[path_text(entry.path().stem())].push_back(entry.path());
        }
      }
    } catch (const std::system_error& error) {
      throw InputError(InputError::Kind::unreadable, {path_text(folder)},
                       "cannot look for source maps: " + error.code().message());
    }
  }

  std::optional<fs::path> find(std::string_view script) const {
    script = script.substr(0, script.find_first_of("?#"));
    const auto found = maps_.find(std::string(last_part(script)));
    if (found == maps_.end()) return std::nullopt;
    return std::ranges::min(found->second, {}, [&](const fs::path& map) {
      const std::string text = path_text(map.parent_path() / map.stem());
      const auto differs =
          std::mismatch(text.rbegin(), text.rend(), script.rbegin(), script.rend()).first;
      return std::pair(text.rbegin() - differs, text);
    });
  }

 private:
  std::map<std::string, std::vector<fs::path>> maps_;
};

ByteReader open_text(const fs::path& path, Task& task) {
  return decompressed({file_source(open_input(path), task), path_text(path), task});
}

std::string text_beside(const fs::path& map, Task& task) {
  const fs::path script = map.parent_path() / map.stem();
  std::error_code ignored;
  if (!fs::is_regular_file(script, ignored)) return {};
  ByteReader reader = open_text(script, task);
  std::string text;
  for (std::string_view piece = reader.peek(); !piece.empty(); piece = reader.peek()) {
    text += piece;
    reader.skip(piece.size());
  }
  return text;
}

// The same in every snapshot and on every platform, so that comparisons still match classes.
std::uint32_t original_script_id(std::string_view source) {
  std::uint32_t hash = 2166136261;
  for (const char c : source) hash = (hash ^ static_cast<unsigned char>(c)) * 16777619;
  return hash | std::uint32_t{1} << 31;
}

template <class Items>
void copy_column(Items& to, const Items& from) {
  to.resize(from.size());
  std::ranges::copy(from, to.begin());
}

void copy_column(SizeColumn& to, const SizeColumn& from) {
  to = SizeColumn(from.size(), from.is_wide() ? ~std::uint64_t{0} : 0);
  to.visit([&](auto& copy) {
    from.visit([&](const auto& column) { std::ranges::copy(column, copy.begin()); });
  });
}

Graph copy_graph(const Graph& from) {
  Graph to;
  for_each_column(
      [](std::string_view, auto& copy, const auto& column) { copy_column(copy, column); }, to,
      from);
  for (const StringIndex index : IndexRange<StringIndex>(from.strings.size()))
    to.strings.add(from.strings.exact(index));
  to.root = from.root;
  to.node_type_names = from.node_type_names;
  to.edge_type_names = from.edge_type_names;
  to.trace_nodes = from.trace_nodes;
  to.total_self_size = from.total_self_size;
  to.extra_native_bytes = from.extra_native_bytes;
  to.has_detachedness_field = from.has_detachedness_field;
  to.has_stable_ids = from.has_stable_ids;
  to.is_partial = from.is_partial;
  to.warnings = from.warnings;
  return to;
}

class SourceMapper {
 public:
  SourceMapper(const Heap& heap, Task& task)
      : original_(heap.graph()),
        task_(task),
        graph_(copy_graph(original_)),
        scripts_(heap.script_names(task).all()) {}

  std::shared_ptr<const Heap> run(const MapFolder& folder, const std::string& name) && {
    std::map<std::uint32_t, std::vector<LocatedNode>> by_script;
    for (const LocatedNode entry : original_.located_nodes) {
      by_script[original_.locations[entry.location].script_id].push_back(entry);
    }
    bool found_any = false;
    for (const auto& [script_id, nodes] : by_script) {
      const auto script = scripts_.find(script_id);
      const std::optional<fs::path> map =
          script == scripts_.end() ? std::nullopt : folder.find(script->second);
      if (map) apply(*map, nodes);
      found_any |= map.has_value();
    }
    if (!found_any)
      graph_.warnings.emplace_back("no script of this snapshot has a source map in that folder");
    return std::make_shared<const Heap>(std::move(graph_), ScriptNames(std::move(scripts_)), name,
                                        task_);
  }

 private:
  void apply(const fs::path& path, const std::vector<LocatedNode>& nodes) {
    ByteReader reader = open_text(path, task_);
    const SourceMap map = read_source_map(reader);
    const OriginalNames names(map, text_beside(path, task_));
    std::map<std::pair<std::uint32_t, StringIndex>, StringIndex> renamed;
    for (const auto [node, number] : nodes) {
      const StringIndex minified = original_.node_names[node];
      const auto [entry, is_new] = renamed.try_emplace({number, minified}, minified);
      const SourceMap::Position position{original_.locations[number].line,
                                         original_.locations[number].column};
      if (const SourceMap::Segment* segment = is_new ? map.find(position) : nullptr) {
        task_.poll();
        const std::string& source = map.sources[segment->source].name;
        graph_.locations[number] = {original_script_id(source), segment->original.line,
                                    segment->original.column};
        scripts_[original_script_id(source)] = source;
        if (const auto name = names.find(original_.strings[minified], position))
          entry->second = graph_.strings.add(*name);
      }
      graph_.node_names[node] = entry->second;
    }
  }

  const Graph& original_;
  Task& task_;
  Graph graph_;
  ScriptNames::Names scripts_;
};

}  // namespace

std::shared_ptr<const Heap> apply_source_maps(const Heap& heap, const fs::path& folder,
                                              Task& task) {
  const MapFolder maps(folder);
  return SourceMapper(heap, task).run(maps, heap.name());
}

}  // namespace heapsnap
