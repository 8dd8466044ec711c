// How commands pick and order a part of a heap.
#pragma once

#include <optional>
#include <string_view>

#include "commands/call.hpp"
#include "heapsnap/query.hpp"

namespace heapsnap::commands {

/// DevTools' filters: --only, --native-context, --after and --until.
Parameters filter_parameters();
NodeFilter chosen_filter(Call& call, const Snapshot& snapshot);
/// By a choice of --only.
Subset subset_named(std::string_view name);

Parameter sort_parameter();
SortKey chosen_sort(const Call& call);

/// --filter, and what it and --sort ask for.
Parameter class_filter_parameter();
SummaryOptions chosen_classes(const Call& call);

}  // namespace heapsnap::commands
