// Fuzzes the readers of traces, CPU profiles, heap profiles and frame times, and on to every view.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <utility>

#include "formats/profile/profile_data.hpp"
#include "formats/profile/sampled_stacks.hpp"
#include "heapsnap/heapsnap.hpp"
#include "io/decompress.hpp"

namespace {

// Each byte or sample belongs to one function.
void check_tree(const heapsnap::CallTree& tree) {
  heapsnap::Cost sum;
  for (const heapsnap::Call& call : tree.functions()) sum += call.self;
  if (sum != tree.total()) std::abort();
  tree.top_down();
  tree.bottom_up();
  tree.write_collapsed([](std::string_view) {});
}

void check_views(const heapsnap::Profile& profile, const heapsnap::ProfileRange& range) {
  for (const heapsnap::Activity& activity : profile.sequence(range, true)) {
    if (!(activity.self_ms >= 0 && activity.self_ms <= activity.total_ms)) std::abort();
  }
  profile.activities(range);
  profile.categories(range);
  profile.overlaps(range);
  profile.not_responding(range);
  profile.frames(range);
  profile.gc(range);
  profile.counters(range);
  check_tree(profile.call_tree(range));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace heapsnap;
  const Options options{.threads = 1};
  Task task(options);
  try {
    ByteReader reader =
        decompressed({memory_source({reinterpret_cast<const char*>(data), size}), "input", task});
    if (is_heap_profile(reader)) {
      SampledStacks sampled = read_heap_profile(reader);
      check_tree({std::move(sampled.frames), sampled.stacks});
    } else {
      const Profile profile(read_profile(reader));
      check_views(profile, {});
      check_views(profile, {profile.duration_ms() / 3, profile.duration_ms() / 2});
    }
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): a refusal is a right answer
  } catch (const UsageError&) {  // NOLINT(bugprone-empty-catch): untimed samples have no ranges
  }
  return 0;
}
