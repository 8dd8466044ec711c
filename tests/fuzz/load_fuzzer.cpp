// Fuzzes one reader through the call that users make, and on to the summary.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "heapsnap/heapsnap.hpp"

namespace {

constexpr std::string_view kFuzzedReader = HEAPSNAP_FUZZED_READER;

// Roughly. It only keeps each target from spending its time on the others' readers.
std::string_view reader_of(std::string_view bytes) {
  const auto has = [&](std::string_view text) {
    return bytes.find(text) != std::string_view::npos;
  };
  if (bytes.starts_with("\x89H")) return "index";
  if (bytes.starts_with("OHOS") || has("\"params\"") || has("\"recording\"")) return "recording";
  return has("nodeClassNames") ? "jsc" : "v8";
}

// Whatever loads must add up: each byte belongs to one class, and the root retains them all.
void check_figures(const heapsnap::Snapshot& snapshot) {
  const heapsnap::Summary summary = snapshot.summary();
  std::uint64_t total = 0;
  for (const heapsnap::ClassSummary& row : summary.classes) total += row.shallow_size;
  const std::uint64_t retained = snapshot.retained_sizes()[snapshot.graph().root];
  // An index has these figures ready-made.
  if (kFuzzedReader != "index" && (total != summary.total_size || retained != total)) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  if (reader_of(bytes) != kFuzzedReader) return -1;
  for (const bool salvage : {false, true}) {
    try {
      const heapsnap::Snapshot snapshot =
          heapsnap::load_bytes(bytes, {.threads = 1, .salvage = salvage});
      if (salvage && !snapshot.graph().is_partial && kFuzzedReader != "recording") std::abort();
      check_figures(snapshot);
      break;
    } catch (const heapsnap::InputError&) {
      // An index is never salvaged, and may turn out to be faulty only after it has loaded.
      if (kFuzzedReader == "index") break;
    }
  }
  return 0;
}
