// Giving back the names and places that authors wrote, by the source maps in a folder.
// These throw InputError if it is no folder.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "analysis/heap/heap.hpp"
#include "heapsnap/call_tree.hpp"

namespace heapsnap {

/// A copy of a heap, with its classes, functions, variables, private fields and allocation stacks
/// renamed. Each original file gets a script id of its own.
std::shared_ptr<const Heap> apply_source_maps(const Heap& heap, const std::filesystem::path& folder,
                                              Task& task);

/// Likewise for the functions of a profile, in place.
void apply_source_maps(std::span<CallFrame> frames, const std::filesystem::path& folder, Task& task,
                       std::vector<std::string>& warnings);

}  // namespace heapsnap
