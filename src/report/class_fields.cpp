#include "report/class_fields.hpp"

#include "report/format.hpp"

namespace heapsnap::report {
namespace {

template <class Row>
std::string defined_at(const Row& row) {
  return format_source(row.location, row.script_name);
}

}  // namespace

const Shape& shape_of(Tag<Location>) {
  static const Shape shape = Fields<Location>("Location")
                                 .key("script_id", &Location::script_id)
                                 .key("line", &Location::line)
                                 .key("column", &Location::column);
  return shape;
}

const Shape& shape_of(Tag<ClassSummary>) {
  using Row = ClassSummary;
  static const Shape shape = Fields<Row>("ClassSummary")
                                 .key("name", &Row::name, "Class", Unit::name)
                                 .key("location", &Row::location)
                                 .key("script_name", &Row::script_name)
                                 .key("count", &Row::count, ">Count", Unit::count)
                                 .key("distance", &Row::distance, ">Distance", Unit::distance)
                                 .key("shallow_size", &Row::shallow_size, ">Shallow", Unit::size)
                                 .column(">", &Row::shallow_size, Unit::share)
                                 .key("retained_size", &Row::retained_size, ">Retained", Unit::size)
                                 .column(">", &Row::retained_size, Unit::share)
                                 .key("native_size", &Row::native_size, ">Native", Unit::rare_size)
                                 .key("retained_native_size", &Row::retained_native_size,
                                      ">Retained native", Unit::rare_size)
                                 .column("Defined at", defined_at<Row>);
  return shape;
}

const Shape& shape_of(Tag<Summary>) {
  static const Shape shape = Fields<Summary>("Summary")
                                 .key("total_size", &Summary::total_size)
                                 .rows("classes", &Summary::classes);
  return shape;
}

const Shape& shape_of(Tag<Statistics>) {
  using Row = Statistics;
  static const Shape shape = Fields<Row>("Statistics")
                                 .key("total", &Row::total)
                                 .key("v8_heap", &Row::v8_heap)
                                 .key("native", &Row::native)
                                 .key("code", &Row::code, "code")
                                 .key("strings", &Row::strings, "strings")
                                 .key("js_arrays", &Row::js_arrays, "arrays")
                                 .key("typed_arrays", &Row::typed_arrays, "typed arrays")
                                 .key("system", &Row::system, "system")
                                 .key("other_js", &Row::other_js, "other JS")
                                 .key("other_native", &Row::other_native, "other native");
  return shape;
}

const Shape& shape_of(Tag<ClassDiff>) {
  using Row = ClassDiff;
  static const Shape shape =
      Fields<Row>("ClassDiff")
          .key("name", &Row::name, "Class", Unit::name)
          .key("location", &Row::location)
          .key("script_name", &Row::script_name)
          .key("new", &Row::new_count, ">New", Unit::count)
          .key("deleted", &Row::deleted_count, ">Deleted", Unit::count)
          .key("delta", &Row::delta, ">Delta", Unit::count_change)
          .key("alloc_size", &Row::alloc_size, ">Alloc Size", Unit::size)
          .key("freed_size", &Row::freed_size, ">Freed Size", Unit::size)
          .key("size_delta", &Row::size_delta, ">Size Delta", Unit::size_change)
          .column("Defined at", defined_at<Row>);
  return shape;
}

const Shape& shape_of(Tag<FreedClass>) {
  static const Shape shape = Fields<FreedClass>("FreedClass")
                                 .key("name", &FreedClass::name, "Class")
                                 .key("count", &FreedClass::count, ">Nodes", Unit::count)
                                 .key("size", &FreedClass::size, ">Size", Unit::size);
  return shape;
}

const Shape& shape_of(Tag<Freed>) {
  static const Shape shape = Fields<Freed>("Freed")
                                 .key("freed_count", &Freed::freed_count, ">Nodes", Unit::count)
                                 .key("freed_size", &Freed::freed_size, ">Frees", Unit::size)
                                 .rows("classes", &Freed::classes);
  return shape;
}

std::string_view match_name(MatchBy match_by) { return match_by == MatchBy::id ? "id" : "class"; }

std::string match_warning(const Diff& changes) {
  return changes.reason().empty() ? "" : "comparing by class name, not by id: " + changes.reason();
}

}  // namespace heapsnap::report
