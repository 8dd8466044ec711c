#pragma once

#include "heapsnap/owners.hpp"
#include "report/shape.hpp"

namespace heapsnap::report {

const Shape& shape_of(Tag<Owner>);
const Shape& shape_of(Tag<Owners>);
const Shape& shape_of(Tag<OwnerChange>);
const Shape& shape_of(Tag<OwnerChanges>);

}  // namespace heapsnap::report
