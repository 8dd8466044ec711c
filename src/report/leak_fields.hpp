#pragma once

#include "heapsnap/budgets.hpp"
#include "heapsnap/leaks.hpp"
#include "report/shape.hpp"

namespace heapsnap::report {

const Shape& shape_of(Tag<Site>);
const Shape& shape_of(Tag<LeakCut>);
const Shape& shape_of(Tag<Leak>);
const Shape& shape_of(Tag<LeakAccount>);
const Shape& shape_of(Tag<LeakThread>);
const Shape& shape_of(Tag<LeftOut>);
const Shape& shape_of(Tag<LeakReport>);
const Shape& shape_of(Tag<BudgetResult>);
const Shape& shape_of(Tag<BudgetReport>);

}  // namespace heapsnap::report
