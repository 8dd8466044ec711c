#include "heapsnap/workspace.hpp"

#include "commands/request.hpp"
#include "commands/snapshot_cache.hpp"

namespace heapsnap {

struct Workspace::State : commands::SnapshotCache {
  using SnapshotCache::SnapshotCache;
};

Workspace::Workspace(std::uint64_t memory_limit) : state_(std::make_unique<State>(memory_limit)) {}
Workspace::~Workspace() = default;

Reply Workspace::run(std::string_view request, const Options& options) const {
  return commands::answer_request(report::parse_json(request, "the request"),
                                  {.options = options, .cache = state_.get()});
}

}  // namespace heapsnap
