#include <cstddef>
#include <string>
#include <thread>
#include <vector>

#include <gmock/gmock.h>

#include "commands/explorer/answers.hpp"
#include "support/test_heap.hpp"

namespace heapsnap::test {
namespace {

namespace explorer = commands::explorer;

// Each snapshot has ten more Items than the one before.
Series growing_series(std::size_t count) {
  Series series;
  TestHeap heap;
  const NodeIndex global = heap.global();
  while (series.size() < count) {
    for (int item = 0; item < 10; ++item)
      heap.member(global, "item" + std::to_string(heap.size()), "Item", 8);
    series.add_bytes(heap.json());
  }
  return series;
}

TEST(ExplorerThreads, ReadASeriesAgainThatIsTooLargeToHold) {
  constexpr std::size_t kCount = 5;
  const Series series = growing_series(kCount);
  const explorer::Session session(series, [&](std::size_t number) { return series.load(number); },
                                  {.edges_in_memory = 0});
  EXPECT_FALSE(session.is_open(0));
  EXPECT_TRUE(session.is_open(kCount - 1));

  std::vector<std::thread> threads;
  for (std::size_t number = 1; number < kCount; ++number) {
    threads.emplace_back([&, number] {
      const auto ask = [&](const char* kind) {
        return report::Json::parse(
            reply(session, {{"kind", kind}, {"snapshot", number}, {"base", 0}}));
      };
      EXPECT_EQ(ask("heap")["statistics"]["total"], 80 * (number + 1));
      EXPECT_EQ(ask("changes")["rows"][0]["new"], 10 * number);
    });
  }
  for (std::thread& thread : threads) thread.join();
}

}  // namespace
}  // namespace heapsnap::test
