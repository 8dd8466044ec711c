// The methods of CallTree and Profile that apply source maps.
#include "formats/profile/profile_data.hpp"
#include "heapsnap/profile.hpp"
#include "sources/maps/source_mapping.hpp"

namespace heapsnap {

CallTree CallTree::with_source_maps(const std::filesystem::path& folder,
                                    std::vector<std::string>& warnings,
                                    const Options& options) const {
  Task task(options);
  CallTree mapped = *this;
  apply_source_maps(mapped.frames_, folder, task, warnings);
  return mapped;
}

Profile Profile::with_source_maps(const std::filesystem::path& folder,
                                  const Options& options) const {
  Task task(options);
  auto recording = std::make_shared<ProfileData>(*recording_);
  apply_source_maps(recording->sampled.frames, folder, task, recording->warnings);
  Profile mapped = *this;
  mapped.recording_ = std::move(recording);
  return mapped;
}

}  // namespace heapsnap
