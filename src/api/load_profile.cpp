#include <utility>

#include "formats/profile/profile_data.hpp"
#include "formats/profile/sampled_stacks.hpp"
#include "heapsnap/call_tree.hpp"
#include "heapsnap/profile.hpp"
#include "io/decompress.hpp"

namespace heapsnap {

CallTree load_heap_profile(const std::filesystem::path& path, const Options& options) {
  Task task(options);
  ByteReader reader = decompressed(file_reader(path, task));
  SampledStacks sampled = read_heap_profile(reader);
  return {std::move(sampled.frames), sampled.stacks};
}

Profile load_profile(const std::filesystem::path& path, const Options& options) {
  Task task(options);
  ByteReader reader = decompressed(file_reader(path, task));
  return Profile(read_profile(reader));
}

}  // namespace heapsnap
