// Results with a row for each class.
#pragma once

#include "heapsnap/diff.hpp"
#include "heapsnap/summary.hpp"
#include "heapsnap/what_if.hpp"
#include "report/shape.hpp"

namespace heapsnap::report {

const Shape& shape_of(Tag<Location>);
const Shape& shape_of(Tag<ClassSummary>);
const Shape& shape_of(Tag<Summary>);
const Shape& shape_of(Tag<Statistics>);
const Shape& shape_of(Tag<ClassDiff>);
const Shape& shape_of(Tag<FreedClass>);
const Shape& shape_of(Tag<Freed>);

/// "id" or "class".
std::string_view match_name(MatchBy match_by);
/// What to say if a diff found that the ids are unrelated; otherwise empty.
std::string match_warning(const Diff& changes);

}  // namespace heapsnap::report
