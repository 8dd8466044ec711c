// The sections of a profile for people. Each starts with an empty line, or prints nothing.
#pragma once

#include <cstddef>
#include <vector>

#include "heapsnap/profile.hpp"
#include "report/printer.hpp"

namespace heapsnap::report {

void print_frames(const Printer& out, FrameSummary frames);
void print_collections(const Printer& out, GcSummary gc, std::size_t most_pauses);
void print_categories(const Printer& out, std::vector<CategoryTime> categories);
void print_not_responding(const Printer& out, const std::vector<Activity>& spans);

}  // namespace heapsnap::report
