#include <map>
#include <set>
#include <string>
#include <vector>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/dominator_tree.hpp>
#include <gtest/gtest.h>

#include "analysis/figures/lifting.hpp"
#include "analysis/figures/semi_nca.hpp"
#include "support/test_heap.hpp"

namespace heapsnap::test {
namespace {

using PlainGraph = boost::adjacency_list<boost::vecS, boost::vecS, boost::bidirectionalS>;

std::set<NodeIndex> page_objects(const TestHeap& heap) {
  std::vector<NodeIndex> pending;
  for (const auto& edge : heap[TestHeap::kRoot].edges) {
    if (edge.type == EdgeType::shortcut) pending.push_back(edge.target);
  }
  std::set<NodeIndex> found;
  while (!pending.empty()) {
    const NodeIndex node = pending.back();
    pending.pop_back();
    if (!found.insert(node).second) continue;
    for (const auto& edge : heap[node].edges) {
      if (edge.type != EdgeType::weak) pending.push_back(edge.target);
    }
  }
  return found;
}

// DevTools' rules, written down as plainly as they can be.
PlainGraph retaining_graph(const TestHeap& heap) {
  const std::set<NodeIndex> page = page_objects(heap);
  PlainGraph graph(heap.size());
  for (const NodeIndex from : IndexRange<NodeIndex>(heap.size())) {
    for (const auto& edge : heap[from].edges) {
      if (edge.type == EdgeType::weak || edge.target == from) continue;
      if (edge.name.ends_with("(table @" + std::to_string(heap[from].id) + ")")) continue;
      const bool enters_page = page.contains(edge.target) && !page.contains(from);
      if (from != TestHeap::kRoot && (edge.type == EdgeType::shortcut || enters_page)) continue;
      add_edge(raw(from), raw(edge.target), graph);
    }
  }
  for (std::size_t node = 1; node < heap.size(); ++node) {
    if (in_degree(node, graph) == 0) add_edge(0, node, graph);
  }
  return graph;
}

std::vector<std::size_t> dominators_by_boost(const TestHeap& heap) {
  PlainGraph graph = retaining_graph(heap);
  // Boost's algorithm lets edges from unreached vertices mislead it.
  std::vector<boost::default_color_type> colours(heap.size());
  boost::depth_first_visit(graph, 0, boost::default_dfs_visitor(), colours.data());
  for (std::size_t node = 0; node < heap.size(); ++node) {
    if (colours[node] == boost::white_color) clear_out_edges(node, graph);
  }
  std::vector<std::size_t> dominators(heap.size(), 0);
  boost::lengauer_tarjan_dominator_tree(graph, 0, dominators.data());
  return dominators;
}

std::vector<std::size_t> as_numbers(const NodeColumn<NodeIndex>& dominators) {
  std::vector<std::size_t> numbers;
  for (const NodeIndex dominator : dominators) numbers.push_back(raw(dominator));
  return numbers;
}

// Each node is charged once to every class among itself and its dominators.
void expect_retained_by_class(const Snapshot& snapshot,
                              const std::vector<std::size_t>& dominators) {
  std::map<std::string, std::uint64_t> expected;
  std::vector<std::string> classes;
  for (const NodeIndex node : snapshot.graph().nodes()) {
    classes.emplace_back(snapshot.node_at(node).class_name());
  }
  for (const NodeIndex node : snapshot.graph().nodes()) {
    std::set<std::string> holders;
    for (std::size_t above = raw(node); above != 0; above = dominators[above]) {
      if (snapshot.shallow_sizes()[static_cast<NodeIndex>(above)] != 0) {
        holders.insert(classes[above]);
      }
    }
    for (const std::string& name : holders) expected[name] += snapshot.shallow_sizes()[node];
  }
  std::map<std::string, std::uint64_t> actual;
  for (const ClassSummary& row : snapshot.summary().classes) actual[row.name] = row.retained_size;
  EXPECT_EQ(actual, expected);
}

TEST(Dominators, EqualBoostsOnRandomGraphs) {
  int lifted_count = 0;
  for (unsigned seed = 0; seed < 3000; ++seed) {
    const TestHeap heap = random_heap(seed, seed % 15 == 0 ? 400 : 30);
    const Snapshot snapshot = heap.load({.threads = 1});
    const std::vector<std::size_t> expected = dominators_by_boost(heap);
    ASSERT_EQ(as_numbers(snapshot.dominators()), expected) << "seed " << seed;
    if (seed % 10 == 0) expect_retained_by_class(snapshot, expected);

    const Options options;
    Task task(options);
    const WeakMapPairs pairs(snapshot.graph(), task);
    auto [essential, tree] = span_essential_edges(snapshot.graph(), pairs, task);
    lifted_count += lift_to_dominators(essential, tree, task) ? 1 : 0;
    tree = span_essential_edges(snapshot.graph(), pairs, task).tree;
    ASSERT_EQ(as_numbers(semi_nca_dominators(essential, std::move(tree), task)), expected)
        << "seed " << seed;

    std::vector<std::uint64_t> retained(heap.size());
    for (const NodeIndex node : snapshot.graph().nodes()) {
      const std::uint64_t size = snapshot.shallow_sizes()[node];
      for (std::size_t above = raw(node); above != 0; above = expected[above])
        retained[above] += size;
      retained[0] += heap[node].size;
    }
    for (const NodeIndex node : snapshot.graph().nodes()) {
      ASSERT_EQ(snapshot.retained_sizes()[node], retained[raw(node)]) << "seed " << seed;
    }
  }
  EXPECT_GT(lifted_count, 2900);
}

// These are long enough for lifting to give way to Semi-NCA.
TEST(Dominators, FollowALongListUnlessItIsHeldAtBothEnds) {
  for (const bool is_held_at_both_ends : {false, true}) {
    TestHeap heap;
    const NodeIndex list = heap.member(heap.global(), "list", "List");
    std::vector<NodeIndex> links{heap.member(list, "head", "Link")};
    while (links.size() < 50'000) {
      links.push_back(heap.member(links.back(), "next", "Link"));
      heap.link(links.back(), "previous", links[links.size() - 2]);
    }
    if (is_held_at_both_ends) heap.link(list, "tail", links.back());
    const Snapshot snapshot = heap.load();
    for (std::size_t at = 1; at < links.size(); ++at) {
      ASSERT_EQ(snapshot.dominators()[links[at]], is_held_at_both_ends ? list : links[at - 1]);
    }
    EXPECT_EQ(snapshot.summary()["Link"].retained_size, links.size());
  }
}

TEST(Dominators, CountAClassOnceThoughItRecursFarBelow) {
  TestHeap heap;
  NodeIndex last = heap.global();
  for (int link = 0; link < 300; ++link) {
    last = heap.member(last, "next", "Link" + std::to_string(link % 100));
  }
  const Summary summary = heap.load().summary();
  EXPECT_EQ(summary["Link0"].retained_size, 300U);
  EXPECT_EQ(summary["Link99"].retained_size, 201U);
}

TEST(Dominators, ChargeAWeakMapValueToItsKey) {
  TestHeap heap;
  const NodeIndex global = heap.global();
  const NodeIndex table = heap.member(global, "map", "Table");
  const NodeIndex key = heap.member(heap.member(global, "holder", "Holder"), "key", "Key");
  const NodeIndex value = heap.object("Value", 100);
  heap.weak_map_entry(table, key, value);
  const Snapshot snapshot = heap.load();
  EXPECT_EQ(snapshot.dominators()[value], key);
  EXPECT_EQ(snapshot.retained_sizes()[key], 101U);
  EXPECT_EQ(snapshot.distances()[value], 4);
}

TEST(Dominators, LetAWeaklyHeldNodeLiftALiveOneToTheRoot) {
  TestHeap heap;
  const NodeIndex holder = heap.object("Holder");
  heap.link(TestHeap::kRoot, "1", holder, EdgeType::element);
  const NodeIndex live = heap.member(holder, "live", "Live");
  const NodeIndex orphan = heap.object("Orphan");
  heap.link(holder, "orphan", orphan, EdgeType::weak);
  heap.link(orphan, "live", live);
  EXPECT_EQ(heap.load().dominators()[live], TestHeap::kRoot);
}

}  // namespace
}  // namespace heapsnap::test
