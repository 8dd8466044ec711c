#pragma once

#include "heapsnap/profile.hpp"
#include "report/shape.hpp"

namespace heapsnap::report {

const Shape& shape_of(Tag<Activity>);
const Shape& shape_of(Tag<ActivitySummary>);
const Shape& shape_of(Tag<CategoryTime>);
const Shape& shape_of(Tag<ActivityOverlap>);
const Shape& shape_of(Tag<FrameTime>);
const Shape& shape_of(Tag<FrameSummary>);
const Shape& shape_of(Tag<GcPause>);
const Shape& shape_of(Tag<GcSummary>);
const Shape& shape_of(Tag<CounterSummary>);

}  // namespace heapsnap::report
