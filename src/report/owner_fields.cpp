#include "report/owner_fields.hpp"

namespace heapsnap::report {
namespace {

template <class Row>
Fields<Row> owner_fields(std::string_view type_name) {
  return Fields<Row>(type_name)
      .key("name", &Row::name, "Owner")
      .key("kind", &Row::kind)
      .key("file", &Row::file)
      .key("package", &Row::package)
      .key("size", &Row::size, ">Size", Unit::size);
}

}  // namespace

const Shape& shape_of(Tag<Owner>) {
  static const Shape shape = owner_fields<Owner>("Owner")
                                 .column(">", &Owner::size, Unit::share)
                                 .key("count", &Owner::count, ">Nodes", Unit::count);
  return shape;
}

const Shape& shape_of(Tag<Owners>) {
  static const Shape shape = Fields<Owners>("Owners")
                                 .key("total_size", &Owners::total_size)
                                 .rows("owners", &Owners::owners);
  return shape;
}

const Shape& shape_of(Tag<OwnerChange>) {
  using Row = OwnerChange;
  static const Shape shape =
      owner_fields<Row>("OwnerChange")
          .key("size_delta", &Row::size_delta, ">Size Delta", Unit::size_change)
          .key("count", &Row::count, ">Nodes", Unit::count)
          .key("count_delta", &Row::count_delta, ">Delta", Unit::count_change);
  return shape;
}

const Shape& shape_of(Tag<OwnerChanges>) {
  static const Shape shape = Fields<OwnerChanges>("OwnerChanges")
                                 .key("total_size", &OwnerChanges::total_size)
                                 .key("size_delta", &OwnerChanges::size_delta)
                                 .rows("owners", &OwnerChanges::owners);
  return shape;
}

}  // namespace heapsnap::report
