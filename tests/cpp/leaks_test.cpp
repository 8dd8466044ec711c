#include "heapsnap/leaks.hpp"

#include <algorithm>
#include <atomic>
#include <memory>
#include <vector>

#include <gtest/gtest.h>

#include "heapsnap/budgets.hpp"
#include "heapsnap/series.hpp"
#include "support/test_heap.hpp"

namespace heapsnap::test {
namespace {

// Each round adds ten Jobs of 100 bytes to app.jobs.
Snapshot heap_with_jobs(std::size_t rounds) {
  TestHeap heap;
  const NodeIndex jobs = heap.member(heap.member(heap.global(), "app", "App"), "jobs", "Array");
  for (std::size_t job = 0; job < 10 * rounds; ++job) {
    heap.link(jobs, std::to_string(job), heap.object("Job", 100), EdgeType::element);
  }
  return heap.load();
}

TEST(Leaks, APlantedLeakHasItsExactFigures) {
  const LeakReport report = find_leaks(4, [](std::size_t at) { return heap_with_jobs(at + 1); });
  EXPECT_EQ(report.verdict, Verdict::leak);
  ASSERT_EQ(report.leaks.size(), 1U);
  const Leak& leak = report.leaks.front();
  EXPECT_EQ(leak.class_name, "Job");
  EXPECT_EQ(leak.evidence, Evidence::strong);
  EXPECT_EQ(leak.counts, (std::vector<std::int64_t>{0, 10, 20, 30}));
  EXPECT_EQ(leak.sizes, (std::vector<std::int64_t>{0, 1000, 2000, 3000}));
  ASSERT_EQ(leak.cuts.size(), 1U);
  EXPECT_EQ(leak.cuts.front().reference, "App.jobs");
  EXPECT_EQ(leak.freed_size, 40 * 100 + 1);
}

std::size_t most_snapshots_held(unsigned threads) {
  std::atomic<std::size_t> alive = 0;
  std::size_t most_alive = 0;
  std::vector<int> loads(12);
  const auto load_counted = [&](std::size_t at) {
    ++loads[at];
    most_alive = std::max(most_alive, ++alive);
    const Snapshot snapshot = heap_with_jobs(at + 1).with_options({.threads = threads});
    return Snapshot({&snapshot.heap(), [&alive, snapshot](const Heap*) { --alive; }});
  };
  EXPECT_EQ(find_leaks(loads.size(), load_counted).leaks.size(), 1U);
  EXPECT_EQ(loads, std::vector<int>(12, 1));
  return most_alive;
}

TEST(Leaks, ALongSeriesHoldsTwoSnapshotsAndReadsOneAhead) {
  EXPECT_EQ(most_snapshots_held(1), 2U);
  EXPECT_LE(most_snapshots_held(2), 3U);
}

TEST(Leaks, TheSamplesLeakFiveHundredSessionsARound) {
  const LeakReport report = find_leaks(Series({sample_path(1), sample_path(2), sample_path(3)}));
  ASSERT_EQ(report.leaks.size(), 1U);
  EXPECT_EQ(report.leaks.front().class_name, "Session");
  EXPECT_EQ(report.leaks.front().count_per_round, 500);
}

TEST(Leaks, NoSnapshotIsAUsageError) {
  EXPECT_THROW(find_leaks(std::vector<Snapshot>{}), UsageError);
}

TEST(Leaks, ARandomHeapNeverLeaksAgainstItself) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    const Snapshot heap = random_heap(seed).load();
    EXPECT_EQ(find_leaks(std::vector{heap, heap, heap}).verdict, Verdict::no_leak) << seed;
  }
}

TEST(Leaks, UnrelatedRandomHeapsGiveWellFormedReports) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    const auto load_random = [&](std::size_t at) {
      return random_heap(seed + static_cast<unsigned>(at), 40 + 80 * static_cast<unsigned>(at))
          .load();
    };
    const std::size_t count = 1 + seed % 4;
    for (const Leak& leak : find_leaks(count, load_random).leaks) {
      EXPECT_EQ(leak.sizes.size(), count) << seed;
      EXPECT_FALSE(leak.example_ids.empty()) << seed;
    }
  }
}

TEST(Budgets, ALimitIsInclusiveAndABrokenOneHasAPath) {
  const BudgetReport report = check_budgets(heap_with_jobs(1), heap_with_jobs(3),
                                            {{Budget::Kind::new_instances, 20, "Job"},
                                             {Budget::Kind::new_instances, 19, "Job"},
                                             {Budget::Kind::growth, 2000},
                                             {Budget::Kind::growth, 1999}});
  ASSERT_EQ(report.results.size(), 4U);
  for (std::size_t at = 0; at < 4; ++at) {
    const BudgetResult& result = report.results[at];
    EXPECT_EQ(result.actual, at < 2 ? 20 : 2000);
    EXPECT_EQ(result.is_broken, at % 2 == 1);
    EXPECT_EQ(result.path && result.path->text.find("jobs") != std::string::npos, result.is_broken);
  }
}

}  // namespace
}  // namespace heapsnap::test
