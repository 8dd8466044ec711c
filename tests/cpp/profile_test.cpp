#include "heapsnap/profile.hpp"

#include <array>

#include <gtest/gtest.h>

#include "formats/profile/profile_data.hpp"

namespace heapsnap::test {
namespace {

Profile profile_of(std::string_view text) {
  const Options options;
  Task task(options);
  ByteReader reader(memory_source(text), "test", task);
  return Profile(read_profile(reader));
}

constexpr std::string_view kThreeActivities = R"({"traceEvents":[
  {"name":"C","ph":"X","ts":8000,"dur":1000,"pid":1,"tid":1},
  {"name":"B","ph":"B","ts":5000,"pid":1,"tid":1},
  {"ph":"E","ts":"7000","pid":1,"tid":1},
  {"name":"A","ph":"X","ts":1000,"dur":7000,"pid":1,"tid":1,"args":{"id":99999999999999999999}}]})";

TEST(Profile, SelfTimeLeavesOutTheChildren) {
  std::vector<std::tuple<std::string, double, double>> figures;
  for (const ActivitySummary& row : profile_of(kThreeActivities).activities()) {
    figures.emplace_back(row.name, row.self_ms, row.total_ms);
  }
  EXPECT_EQ(figures, (decltype(figures){{"A", 5, 7}, {"B", 2, 2}, {"C", 1, 1}}));
}

TEST(Profile, EveryCutOfATraceIsRefused) {
  for (std::size_t length = 0; length < kThreeActivities.size(); ++length) {
    EXPECT_THROW(profile_of(kThreeActivities.substr(0, length)), InputError) << length;
  }
}

TEST(Profile, ABigJankIsAJankToo) {
  const FrameSummary frames =
      Profile::from_frame_times(std::array{16.0, 16.0, 16.0, 84.0, 16.0, 126.0}).frames();
  EXPECT_EQ(frames.janks, 2U);
  EXPECT_EQ(frames.big_janks, 1U);
}

}  // namespace
}  // namespace heapsnap::test
