// Memory that could be saved, in strings and otherwise.
#pragma once

#include <string>

#include "heapsnap/string_waste.hpp"
#include "heapsnap/waste.hpp"
#include "report/shape.hpp"

namespace heapsnap::report {

const Shape& shape_of(Tag<StringHolder>);
const Shape& shape_of(Tag<DuplicateString>);
const Shape& shape_of(Tag<SlicedString>);
const Shape& shape_of(Tag<StringWaste>);
const Shape& shape_of(Tag<WasteRow>);
const Shape& shape_of(Tag<Waste>);

std::string waste_headline(double wasted_size, double total_size);

}  // namespace heapsnap::report
