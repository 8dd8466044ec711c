#pragma once

#include "heapsnap/paths.hpp"
#include "report/printer.hpp"
#include "report/shape.hpp"

namespace heapsnap::report {

const Shape& shape_of(Tag<WeakMapHolders>);
const Shape& shape_of(Tag<PathStep>);
const Shape& shape_of(Tag<RetainerPath>);
const Shape& shape_of(Tag<Paths>);

/// Not as a table, which would cut the paths short.
void print_merged_paths(const Printer& out, const Paths& paths);

}  // namespace heapsnap::report
