#pragma once

#include <span>

#include "analysis/heap/heap.hpp"
#include "heapsnap/leaks.hpp"
#include "heapsnap/sites.hpp"

namespace heapsnap {

/// Fills each finding's `sites`, `package`, `package_version`, `event` and `source_note`, and a
/// suspect's `owner`. It goes by the path, cuts, examples and allocation stack, all of `last`.
/// Throws InputError if the options name a folder that is none.
void add_sites(const Heap& last, std::span<Leak> leaks, const SourceOptions& options, Task& task);

/// For findings in a redacted copy of `last`. Fills only what gives away none of its values.
void add_sites_without_values(const Snapshot& last, std::span<Leak> leaks,
                              const SourceOptions& options);

}  // namespace heapsnap
