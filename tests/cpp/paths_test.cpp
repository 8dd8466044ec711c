#include <set>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "support/plain_marking.hpp"
#include "support/test_heap.hpp"

namespace heapsnap::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> path_texts(const Paths& found) {
  std::vector<std::string> texts;
  texts.reserve(found.paths.size());
  for (const RetainerPath& path : found.paths) texts.push_back(path.text);
  return texts;
}

void expect_real_path(const Graph& graph, const RetainerPath& path, NodeIndex avoided) {
  NodeIndex at = graph.root;
  std::set<NodeIndex> visited{at};
  for (const PathStep& step : path.steps) {
    EXPECT_EQ(graph.source(step.edge_index), at);
    EXPECT_NE(graph.edge_types[step.edge_index], EdgeType::weak);
    at = graph.edge_targets[step.edge_index];
    EXPECT_EQ(step.id, graph.node_ids[at]);
    EXPECT_NE(at, avoided);
    EXPECT_TRUE(visited.insert(at).second);
  }
}

TEST(RetainerPaths, AreRealOnRandomGraphs) {
  std::size_t alternatives = 0;
  for (unsigned seed = 0; seed < 300 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const Snapshot snapshot = random_heap(seed, 20).load({.threads = 1});
    const Graph& graph = snapshot.graph();
    Release avoided;
    if (seed % 3 == 0) avoided.nodes = {NodeIndex{1}};
    const PathOptions options{4, avoided.nodes};
    const std::set<NodeIndex> live = mark_plainly(graph, {&avoided, 1});
    for (const NodeIndex node : graph.nodes()) {
      const Paths found = snapshot.why(snapshot.node_at(node), options);
      EXPECT_EQ(!found.paths.empty(), live.contains(node));
      for (const RetainerPath& path : found.paths) {
        expect_real_path(graph, path, avoided.nodes.empty() ? kNoNode : avoided.nodes[0]);
        EXPECT_EQ(path.steps.empty() ? graph.root : path.steps.back().index, node);
      }
      alternatives += found.paths.size() > 1 ? 1 : 0;
    }
    const Paths merged = snapshot.why(snapshot.find({}), options);
    std::uint64_t count = merged.other_count;
    for (const RetainerPath& path : merged.paths) {
      expect_real_path(graph, path, kNoNode);
      count += path.count;
    }
    EXPECT_EQ(count, live.size());
    EXPECT_EQ(merged.unreachable_count, graph.node_count() - live.size());
  }
  EXPECT_GT(alternatives, 100U);
}

TEST(RetainerPaths, PutTheProgramBeforeTheStackAndTheConsole) {
  TestHeap heap;
  const NodeIndex roots = heap.add(NodeType::synthetic, "(GC roots)", 0);
  heap.link(TestHeap::kRoot, "1", roots, EdgeType::element);
  const NodeIndex item =
      heap.member(heap.member(heap.member(heap.global(), "a", "A"), "b", "B"), "item", "Item");
  for (const std::string group : {"(Global handles)", "(Stack roots)"}) {
    const NodeIndex node = heap.add(NodeType::synthetic, group, 0);
    heap.link(roots, "1", node, EdgeType::element);
    heap.link(node, group == "(Stack roots)" ? "1" : "1 / DevTools console", item,
              EdgeType::internal);
  }
  const Snapshot snapshot = heap.load();
  EXPECT_THAT(
      path_texts(snapshot.why(snapshot.node_at(item), {.limit = 5})),
      ElementsAre("global.a.b.item -> Item", "(Stack roots) -> Item", "(Global handles) -> Item"));
}

TEST(RetainerPaths, FindAHolderBehindACycleAndSkipOtherSlotsOfOneArray) {
  TestHeap heap;
  const NodeIndex global = heap.global();
  const NodeIndex list = heap.member(global, "list", "Array");
  const NodeIndex item = heap.object("Item");
  heap.link(list, "0", item, EdgeType::element);
  heap.link(list, "1", item, EdgeType::element);
  const NodeIndex child = heap.member(item, "child", "Child");
  heap.link(child, "parent", item);
  heap.link(heap.member(heap.member(heap.member(global, "x", "X"), "y", "Y"), "z", "Z"), "far",
            child);
  const Snapshot snapshot = heap.load();
  EXPECT_THAT(path_texts(snapshot.why(snapshot.node_at(item), {.limit = 5})),
              ElementsAre("global.list[0] -> Item", "global.x.y.z.far.parent -> Item"));
}

TEST(RetainerPaths, FoldChainsAndDictionaries) {
  TestHeap heap;
  const NodeIndex global = heap.global();
  NodeIndex link = heap.member(global, "head", "Link");
  for (int i = 0; i < 500; ++i) link = heap.member(link, "next", "Link");
  const NodeIndex dictionary = heap.member(global, "byName", "Registry");
  for (int i = 0; i < 50; ++i) heap.member(dictionary, "key" + std::to_string(i), "Entry");
  const Snapshot snapshot = heap.load();
  const Paths links = snapshot.why(snapshot.instances("Link"));
  EXPECT_THAT(path_texts(links),
              ElementsAre("global.head.next x500 -> Link", "global.head -> Link"));
  EXPECT_EQ(links.paths[0].count, 500U);
  EXPECT_EQ(links.paths[0].retained_size, 500U);
  EXPECT_THAT(links.to_dot(), HasSubstr("473 steps"));
  const Paths entries = snapshot.why(snapshot.instances("Entry"));
  ASSERT_EQ(entries.paths.size(), 1U);
  EXPECT_EQ(entries.paths[0].count, 50U);
}

TEST(RetainerPaths, KeepOnlyTheEndsOfManyLongOnes) {
  constexpr std::size_t kLinks = 30'000;
  TestHeap heap;
  const NodeIndex global = heap.global();
  NodeIndex link = global;
  for (std::size_t i = 0; i < kLinks; ++i) link = heap.member(link, "next", "Link");
  for (int i = 0; i < 7; ++i) heap.member(link, "field" + std::to_string(i), "Leaf");
  const Snapshot snapshot = heap.load();

  const Paths found = snapshot.why(snapshot.instances("Leaf"));
  ASSERT_EQ(found.paths.size(), 7U);
  for (const RetainerPath& path : found.paths) {
    ASSERT_EQ(path.steps.size(), 100U);
    EXPECT_EQ(path.skipped_steps, kLinks + 2 - 100);
    EXPECT_EQ(raw(path.steps[49].index), raw(global) + 49);
    EXPECT_EQ(raw(path.steps[50].index), raw(link) - 48);
    EXPECT_EQ(path.steps[99].name, "Leaf");
  }
  // Reading them all whole would cost their number times their length.
  EXPECT_EQ(found.paths.front().text, "global.next x30000 .field0 -> Leaf");
  EXPECT_EQ(found.paths.back().text, "global.next x50 … 29900 more … .next x50 .field6 -> Leaf");
  EXPECT_THAT(found.to_dot(), HasSubstr("29973 steps"));

  EXPECT_EQ(snapshot.why(snapshot.node_at(link)).paths[0].steps.size(), kLinks + 1);
  const RetainerPath cut = snapshot.why(snapshot.node_at(link), {.most_steps = 1}).paths[0];
  EXPECT_EQ(cut.steps.at(0).index, link);
  EXPECT_EQ(cut.skipped_steps, kLinks);
}

TEST(RetainerPaths, ShowBothHoldersOfAWeakMapsValue) {
  TestHeap heap;
  const NodeIndex global = heap.global();
  const NodeIndex table = heap.member(global, "map", "Table");
  const NodeIndex key = heap.member(global, "key", "Key \"&\\");
  const NodeIndex value = heap.object("Value");
  heap.weak_map_entry(table, key, value);
  const Snapshot snapshot = heap.load();
  const Paths found = snapshot.why(snapshot.node_at(value), {.limit = 3});
  ASSERT_EQ(found.paths.size(), 1U);
  EXPECT_EQ(found.paths[0].steps.back().weak_map->key_id, heap[key].id);
  EXPECT_EQ(found.paths[0].steps.back().weak_map->table_id, heap[table].id);
  EXPECT_THAT(found.to_dot(), HasSubstr(R"(Key \"&amp;\\\n@7)"));
}

TEST(DuplicateStrings, TellApartLongConcatenations) {
  TestHeap heap;
  const NodeIndex global = heap.global();
  // Of 30 links of 100 characters, the last 20 show the same 1,100.
  for (const char letter : {'a', 'b'}) {
    NodeIndex rope = heap.add(NodeType::string, std::string(100, letter), 16);
    const NodeIndex piece = rope;
    for (int links = 1; links < 30; ++links) {
      const NodeIndex longer = heap.add(NodeType::concatenated_string, "(concatenated string)", 32);
      heap.link(longer, "first", std::exchange(rope, longer), EdgeType::internal);
      heap.link(longer, "second", piece, EdgeType::internal);
    }
    heap.link(global, std::string(1, letter), rope);
  }
  const StringWaste waste = heap.load().strings();
  ASSERT_EQ(waste.duplicates.size(), 2U);
  for (const DuplicateString& copies : waste.duplicates) {
    EXPECT_EQ(copies.count, 20U);
    EXPECT_FALSE(copies.certain);
  }
}

TEST(DisplayNames, SurviveDeepAndCyclicConcatenations) {
  TestHeap heap;
  const NodeIndex piece = heap.add(NodeType::string, "ab", 16);
  const auto join = [&](NodeIndex first, NodeIndex second) {
    const NodeIndex rope = heap.add(NodeType::concatenated_string, "(concatenated string)", 32);
    heap.link(rope, "first", first == kNoNode ? rope : first, EdgeType::internal);
    heap.link(rope, "second", second, EdgeType::internal);
    return rope;
  };
  NodeIndex rope = piece;
  for (int i = 0; i < 1000; ++i) rope = join(rope, piece);
  const NodeIndex cyclic = join(kNoNode, piece);
  const Snapshot snapshot = heap.load();
  EXPECT_EQ(snapshot.node_at(NodeIndex{3}).name(), "ababab");
  EXPECT_EQ(snapshot.node_at(rope).name().size(), 1024U);
  EXPECT_EQ(snapshot.node_at(cyclic).name(), "ab");
}

}  // namespace
}  // namespace heapsnap::test
