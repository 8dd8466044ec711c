#include <utility>

#include "formats/profile/profile_data.hpp"
#include "formats/profile/sampled_stacks.hpp"
#include "heapsnap/call_tree.hpp"
#include "heapsnap/profile.hpp"
#include "io/decompress.hpp"
#include "io/source.hpp"

namespace heapsnap {
namespace {

ByteReader open_profile(const std::filesystem::path& path, Task& task) {
  return decompressed({file_source(open_input(path), task), path_text(path), task});
}

}  // namespace

CallTree load_heap_profile(const std::filesystem::path& path, const Options& options) {
  Task task(options);
  ByteReader reader = open_profile(path, task);
  SampledStacks sampled = read_heap_profile(reader);
  return {std::move(sampled.frames), sampled.stacks};
}

Profile load_profile(const std::filesystem::path& path, const Options& options) {
  Task task(options);
  ByteReader reader = open_profile(path, task);
  return Profile(read_profile(reader));
}

}  // namespace heapsnap
