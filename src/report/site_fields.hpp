#pragma once

#include "heapsnap/sites.hpp"
#include "report/shape.hpp"

namespace heapsnap::report {

const Shape& shape_of(Tag<Site>);

}  // namespace heapsnap::report
