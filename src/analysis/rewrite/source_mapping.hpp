#pragma once

#include <filesystem>
#include <memory>

#include "analysis/heap/heap.hpp"

namespace heapsnap {

/// A copy of a heap, with its classes, functions and locations as their authors wrote them.
///
/// The map of `https://host/js/app.min.js?v=2` is the `app.min.js.map` under `folder` whose path
/// ends most like the script's. Each original file gets a script id of its own.
std::shared_ptr<const Heap> apply_source_maps(const Heap& heap, const std::filesystem::path& folder,
                                              Task& task);

}  // namespace heapsnap
