#pragma once

#include "heapsnap/string_waste.hpp"
#include "report/shape.hpp"

namespace heapsnap::report {

const Shape& shape_of(Tag<StringHolder>);
const Shape& shape_of(Tag<DuplicateString>);
const Shape& shape_of(Tag<SlicedString>);
const Shape& shape_of(Tag<StringWaste>);

}  // namespace heapsnap::report
