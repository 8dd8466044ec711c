#include "report/waste_fields.hpp"

#include "base/text.hpp"
#include "report/format.hpp"
#include "report/inert_text.hpp"

namespace heapsnap::report {
namespace {

template <class Row>
std::string quoted_start(const Row& row) {
  return '"' + printable(row.text, 40) + '"';
}

template <class Row>
std::string held_by(const Row& row) {
  return joined(row.holders, ", ", [](const StringHolder& holder) {
    return holder.holder + " (" + with_commas(holder.count) + ")";
  });
}

}  // namespace

const Shape& shape_of(Tag<StringHolder>) {
  static const Shape shape = Fields<StringHolder>("StringHolder")
                                 .key("holder", &StringHolder::holder)
                                 .key("count", &StringHolder::count);
  return shape;
}

const Shape& shape_of(Tag<DuplicateString>) {
  using Row = DuplicateString;
  static const Shape shape =
      Fields<Row>("DuplicateString")
          .key("text", &Row::text)
          .column("Duplicate", quoted_start<Row>)
          .key("id", &Row::id, "One copy", Unit::id)
          .key("count", &Row::count, ">Copies", Unit::count)
          .key("wasted_size", &Row::wasted_size)
          .key("certain", &Row::certain)
          .column(">Wasted",
                  [](const Row& row) {
                    return (row.certain ? "" : "? ") + format_size(row.wasted_size);
                  })
          .key("holders", &Row::holders)
          .column("Held by", held_by<Row>);
  return shape;
}

const Shape& shape_of(Tag<SlicedString>) {
  using Row = SlicedString;
  static const Shape shape = Fields<Row>("SlicedString")
                                 .key("text", &Row::text)
                                 .column("Kept only by slices", quoted_start<Row>)
                                 .key("id", &Row::id, "Id", Unit::id)
                                 .key("slice_count", &Row::slice_count, ">Slices", Unit::count)
                                 .key("size", &Row::size, ">Size", Unit::size)
                                 .key("holders", &Row::holders)
                                 .column("Slices held by", held_by<Row>);
  return shape;
}

const Shape& shape_of(Tag<StringWaste>) {
  static const Shape shape = Fields<StringWaste>("StringWaste")
                                 .rows("duplicates", &StringWaste::duplicates)
                                 .rows("sliced", &StringWaste::sliced);
  return shape;
}

const Shape& shape_of(Tag<WasteRow>) {
  using Row = WasteRow;
  static const Shape shape = Fields<Row>("WasteRow")
                                 .key("kind", &Row::kind, "Kind")
                                 .key("size", &Row::size, ">Saves", Unit::size)
                                 .key("count", &Row::count, ">Count", Unit::count)
                                 .key("name", &Row::name, "Of", Unit::name)
                                 .key("path", &Row::path, "Held by")
                                 .key("owner", &Row::owner, "Owner")
                                 .key("advice", &Row::advice, "Advice")
                                 .key("certain", &Row::certain, "Certain")
                                 .key("id", &Row::id)
                                 .key("index", &Row::index);
  return shape;
}

const Shape& shape_of(Tag<Waste>) {
  static const Shape shape = Fields<Waste>("Waste")
                                 .key("total_size", &Waste::total_size)
                                 .key("wasted_size", &Waste::wasted_size)
                                 .rows("waste", &Waste::rows)
                                 .key("notes", &Waste::notes);
  return shape;
}

std::string waste_headline(double wasted_size, double total_size) {
  return format_size(wasted_size) + " of " + format_size(total_size) + " (" +
         format_share(wasted_size, total_size) + ") could be saved.";
}

}  // namespace heapsnap::report
