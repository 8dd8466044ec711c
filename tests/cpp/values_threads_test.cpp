#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "support/test_heap.hpp"

namespace heapsnap::test {
namespace {

std::string waste_as_text(const Snapshot& snapshot) {
  std::string text;
  for (const WasteRow& row : find_waste(snapshot).rows)
    text += row.path + " " + row.owner + " " + std::to_string(row.size) + "\n";
  return text;
}

// V8's names and sizes, put together in ways that V8 never would.
TestHeap scrambled_heap(unsigned seed) {
  using enum NodeType;
  const std::vector<std::pair<NodeType, std::string>> nodes{
      {object, "Object"},
      {object, "Array"},
      {object, "Map"},
      {object, "WeakMap"},
      {array, ""},
      {object_shape, "system / Map"},
      {hidden, "system / Oddball"},
      {hidden, "system / PropertyCell"},
      {string, "null"},
      {string, "-1"},
      {string, std::string(1024, 'x')},
      {concatenated_string, "(concatenated string)"},
      {sliced_string, "(sliced string)"},
      {number, "smi number"},
      {code, "/node_modules/a/node_modules/a/a.js"},
      {code, "/node_modules/a/a.js"}};
  const std::vector<std::string> edges{"map",   "map",        "elements",   "properties", "table",
                                       "first", "second",     "parent",     "value",      "length",
                                       "0",     "5",          "enum_cache", "source",     "actual",
                                       "6",     "descriptors"};
  const std::vector<std::uint64_t> sizes{0, 16, 152, 264, 3000, 40'000};
  std::mt19937 random(seed);
  const auto pick = [&](const auto& choices) { return choices[random() % choices.size()]; };
  TestHeap heap;
  std::vector<NodeIndex> added;
  for (int count = 0; count < 30; ++count) {
    const auto [type, name] = pick(nodes);
    added.push_back(heap.add(type, name, pick(sizes)));
    heap.link(TestHeap::kRoot, "held", pick(added));
  }
  for (int count = 0; count < 200; ++count) {
    const NodeIndex source = pick(added);
    const NodeIndex target = pick(added);
    if (count % 10 == 0) {
      heap.link(source, std::to_string(pick(sizes)), target, EdgeType::element);
    } else {
      heap.link(source, pick(edges), target,
                count % 10 == 1 ? EdgeType::property : EdgeType::internal);
    }
  }
  return heap;
}

TEST(Values, WasteIsTheSameAtAnyThreadCount) {
  const std::string path = HEAPSNAP_SOURCE_DIR "/samples/catalog/fat.heapsnapshot.gz";
  const std::string expected = waste_as_text(load(path, {.threads = 1}));
  EXPECT_NE(expected.find("Product.terms"), std::string::npos);
  EXPECT_EQ(waste_as_text(load(path, {.threads = 4})), expected);
}

TEST(Values, SurviveAScrambledHeap) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    const Snapshot snapshot = scrambled_heap(seed).load({.threads = 1});
    const Waste waste = find_waste(snapshot, {.min_size = 0});
    EXPECT_LE(waste.wasted_size, waste.total_size);
    std::vector<NodeIndex> all;
    for (const NodeIndex node : snapshot.graph().nodes()) all.push_back(node);
    const NodeList nodes = snapshot.nodes_at(all);
    EXPECT_EQ(select_fields(nodes, {"value", "first.length", "[16]"}).row_count, all.size());
    EXPECT_EQ(std::ranges::count(sample_values(nodes), ""), 0);
  }
}

}  // namespace
}  // namespace heapsnap::test
