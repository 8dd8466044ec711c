// The trees of stacks that V8's samplers write, for memory and for time.
#pragma once

#include <cstdint>
#include <vector>

#include "heapsnap/call_tree.hpp"
#include "io/byte_reader.hpp"

namespace heapsnap {

/// What a CallTree is made from.
struct SampledStacks {
  std::vector<CallFrame> frames;
  std::vector<CallStack> stacks;
};

/// Looks at the bytes ahead, without consuming them.
bool is_heap_profile(ByteReader& reader);
/// Reads a .heapprofile. Throws InputError.
SampledStacks read_heap_profile(ByteReader& reader);

}  // namespace heapsnap
