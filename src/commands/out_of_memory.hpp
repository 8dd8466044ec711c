#pragma once

namespace heapsnap::commands {

/// What the front ends say for std::bad_alloc.
inline constexpr const char* kOutOfMemory =
#ifdef __EMSCRIPTEN__
    "out of memory: heapsnap's WebAssembly build can use at most 4 GiB. Use its native program, "
    "which has no such limit";
#else
    "out of memory: a snapshot needs about as much as its file's size";
#endif

}  // namespace heapsnap::commands
