#include <array>
#include <string>
#include <string_view>
#include <thread>

#include <gmock/gmock.h>

#include "heapsnap/workspace.hpp"
#include "support/test_heap.hpp"

namespace heapsnap::test {
namespace {

using testing::HasSubstr;

std::string sessions_request(int sample) {
  return R"({"command": "summary", "filter": "Session", "file": ")" + sample_path(sample) + "\"}";
}

bool must_read(const Workspace& workspace, int sample) {
  try {
    // Only a long call asks whether to go on, and its first question is about reading.
    workspace.run(sessions_request(sample), {.on_progress = [](const Progress& progress) {
                    return std::string_view(progress.phase).find("reading") != 0;
                  }});
  } catch (const Cancelled&) {
    return true;
  }
  return false;
}

TEST(WorkspaceThreads, KeepSnapshotsWithinTheLimit) {
  const Workspace roomy;
  const Workspace tight(1);
  EXPECT_TRUE(must_read(roomy, 1));
  for (const int sample : {1, 2}) {
    roomy.run(sessions_request(sample));
    tight.run(sessions_request(sample));
  }
  EXPECT_FALSE(must_read(roomy, 1));
  EXPECT_TRUE(must_read(tight, 1));
}

TEST(WorkspaceThreads, AnswerAtOnce) {
  const Workspace workspace;
  std::array<Reply, 4> replies;
  std::array<std::thread, 4> threads;
  for (std::size_t i = 0; i < threads.size(); ++i) {
    threads[i] = std::thread([&, i] { replies[i] = workspace.run(sessions_request(2)); });
  }
  for (std::thread& thread : threads) thread.join();
  for (const Reply& reply : replies) EXPECT_THAT(reply.json, HasSubstr(R"("count":1000,)"));
}

}  // namespace
}  // namespace heapsnap::test
