#include "report/path_fields.hpp"

#include "base/text.hpp"
#include "report/format.hpp"

namespace heapsnap::report {
namespace {

std::string step_label(const PathStep& step) {
  if (!step.weak_map) return "  " + step.edge;
  return "  WeakMap: key @" + std::to_string(step.weak_map->key_id) + ", table @" +
         std::to_string(step.weak_map->table_id);
}

}  // namespace

const Shape& shape_of(Tag<WeakMapHolders>) {
  static const Shape shape = Fields<WeakMapHolders>("WeakMapHolders")
                                 .key("key_id", &WeakMapHolders::key_id)
                                 .key("key_name", &WeakMapHolders::key_name)
                                 .key("table_id", &WeakMapHolders::table_id);
  return shape;
}

const Shape& shape_of(Tag<PathStep>) {
  static const Shape shape = Fields<PathStep>("PathStep")
                                 .column("  Edge", step_label)
                                 .key("edge", &PathStep::edge)
                                 .key("edge_type", &PathStep::edge_type, "Type")
                                 .key("id", &PathStep::id, ">To", Unit::id)
                                 .key("index", &PathStep::index)
                                 .key("name", &PathStep::name, "")
                                 .key("weak_map", &PathStep::weak_map);
  return shape;
}

const Shape& shape_of(Tag<RetainerPath>) {
  static const Shape shape = Fields<RetainerPath>("RetainerPath")
                                 .key("text", &RetainerPath::text)
                                 .key("count", &RetainerPath::count)
                                 .key("shallow_size", &RetainerPath::shallow_size)
                                 .key("retained_size", &RetainerPath::retained_size)
                                 .key("steps", &RetainerPath::steps)
                                 .key("skipped_steps", &RetainerPath::skipped_steps);
  return shape;
}

const Shape& shape_of(Tag<Paths>) {
  static const Shape shape = Fields<Paths>("Paths")
                                 .rows("paths", &Paths::paths)
                                 .key("unreachable_count", &Paths::unreachable_count)
                                 .key("other_count", &Paths::other_count);
  return shape;
}

void print_merged_paths(const Printer& out, const Paths& paths) {
  const auto print = [&](const std::string& count, const std::string& size,
                         const std::string& text) {
    constexpr std::size_t kWidth = 9;
    const auto aligned = [&](const std::string& cell) {
      return std::string(kWidth - std::min(kWidth, cell.size()), ' ') + cell + "  ";
    };
    out.line(aligned(count) + aligned(size) + text);
  };
  print("Count", "Retained", "Path");
  std::uint64_t others = paths.other_count;
  for (const RetainerPath& path : paths.paths) others += path.count;
  for (const std::size_t position : out.window().of(paths.paths.size())) {
    const RetainerPath& path = paths.paths[position];
    print(with_commas(path.count), format_size(path.retained_size), path.text);
    others -= path.count;
  }
  if (others != 0) print(with_commas(others), "", "are held in other ways");
  if (paths.unreachable_count != 0) {
    print(with_commas(paths.unreachable_count), "", "have no path from the root");
  }
}

}  // namespace heapsnap::report
