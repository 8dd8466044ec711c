// An allocation timeline's samples for people. There must be at least one.
#pragma once

#include <span>
#include <string>

#include "heapsnap/timeline.hpp"
#include "report/printer.hpp"

namespace heapsnap::report {

std::string samples_headline(std::span<const AllocationSample> samples);
/// That line, and a chart of the survivors by the time of their allocation.
void print_samples(const Printer& out, std::span<const AllocationSample> samples,
                   bool shows_unicode);

}  // namespace heapsnap::report
