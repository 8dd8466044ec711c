#include <algorithm>

#include <gtest/gtest.h>

#include "analysis/figures/lifting.hpp"
#include "analysis/figures/semi_nca.hpp"
#include "support/test_heap.hpp"

namespace heapsnap::test {
namespace {

// dominators_test.cpp holds both to Boost's, on graphs that are too small to share.
TEST(LiftingThreads, AgreeWithSemiNca) {
  int shared_count = 0;
  for (unsigned seed = 0; shared_count < 4; ++seed) {
    ASSERT_LT(seed, 40U) << "lifting gives up too often";
    const TestHeap heap = random_heap(seed, 24'000);
    if (heap.size() < 9000) continue;
    const Snapshot snapshot = heap.load();
    const Options options{.threads = 4};
    Task task(options);
    const WeakMapPairs pairs(snapshot.graph(), task);
    auto [essential, tree] = span_essential_edges(snapshot.graph(), pairs, task);
    if (!lift_to_dominators(essential, tree, task)) continue;
    ++shared_count;
    const NodeColumn<NodeIndex> expected = semi_nca_dominators(
        essential, span_essential_edges(snapshot.graph(), pairs, task).tree, task);
    EXPECT_TRUE(std::ranges::equal(tree.parents, expected)) << seed;
  }
}

}  // namespace
}  // namespace heapsnap::test
