// A loaded heap, and the questions that it answers.
//
// A Snapshot is a cheap handle: copies share one immutable heap, which lives until the last copy
// goes, and so do the references that its methods return. Each analysis runs at first use, once.
// Every method is safe to call from any thread.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "heapsnap/column.hpp"
#include "heapsnap/export.hpp"
#include "heapsnap/graph.hpp"
#include "heapsnap/node.hpp"
#include "heapsnap/options.hpp"
#include "heapsnap/paths.hpp"
#include "heapsnap/query.hpp"
#include "heapsnap/string_waste.hpp"
#include "heapsnap/summary.hpp"
#include "heapsnap/what_if.hpp"

namespace heapsnap {

class Heap;

/// A frame's or realm's share of the heap.
struct NativeContext {
  Node node;
  std::uint64_t size = 0;  ///< of the nodes that belong to it alone
};

/// Receives text piece by piece. A piece is valid only during the call.
using TextSink = std::function<void(std::string_view)>;

class HEAPSNAP_API Snapshot {
 public:
  /// For the library's use; see load().
  explicit Snapshot(std::shared_ptr<const Heap> heap) : heap_(std::move(heap)) {}
  const Heap& heap() const { return *heap_; }

  /// The same heap and results, for calls with other threads, progress and cancellation. This costs
  /// nothing. Its nodes keep those options, and do not compare equal to this snapshot's.
  Snapshot with_options(Options options) const;

  /// The file's name, as errors give it.
  const std::string& name() const;
  std::size_t node_count() const;
  std::size_t edge_count() const;
  const Graph& graph() const;
  /// Whether this is what could be salvaged from a damaged file.
  bool is_partial() const;
  /// What the reader noticed that may make the figures mislead. This costs nothing.
  const std::vector<std::string>& reader_warnings() const;
  /// Those, and what only analysis shows: repeated ids, and a largely unreachable heap.
  const std::vector<std::string>& warnings() const;
  /// The highest id of a JavaScript object. Objects with higher ids were allocated later.
  std::uint64_t last_id() const;

  Summary summary(const SummaryOptions& options = {}) const;
  Statistics statistics() const;
  std::vector<NativeContext> native_contexts() const;
  StringWaste strings() const;

  Node root() const;
  /// Throws NotFoundError, or UsageError if the producer gave the id to several nodes.
  Node node(std::uint64_t id) const;
  /// By position in the file. Throws NotFoundError.
  Node node_at(NodeIndex index) const;
  NodeList nodes_at(std::vector<NodeIndex> indexes) const;
  Reference reference_at(EdgeIndex index) const;
  ReferenceList references_at(std::vector<EdgeIndex> indexes) const;
  /// Throws NotFoundError, with suggestions, if the query names a class that does not exist.
  NodeList find(const NodeQuery& query) const;
  NodeList instances(std::string class_name) const {
    return find({.class_name = std::move(class_name)});
  }

  /// The shortest strong path to a node, and further ones that differ in more than an index or a
  /// backing store. The program's own references come before handles and the stack, those before
  /// the engine's, and the console's last.
  Paths why(const Node& node, const PathOptions& options = {}) const;
  /// Each node's best path, merged into a few; the one that holds most nodes comes first.
  Paths why(const NodeList& nodes, const PathOptions& options = {}) const;

  /// What a garbage collection would free after each release in turn.
  FreeResult free(const std::vector<Release>& releases) const;
  /// The fewest references that the program must drop to free a node; of several such sets, the
  /// one nearest to it. Empty if it is garbage already, and nothing if the engine holds it.
  std::optional<ReferenceList> minimum_cut(const Node& node) const;

  /// A copy with the names and locations that the author wrote, by the source maps in `folder`.
  Snapshot with_source_maps(const std::filesystem::path& folder) const;
  /// Writes an index: the graph and its results, which load() reads back many times faster.
  /// The file is written whole or not at all. Throws OutputError.
  void save(const std::filesystem::path& path) const;

  /// Each node's own size, with the backing stores that it alone owns.
  const SizeColumn& shallow_sizes() const;
  /// The bytes that would go with each node.
  const SizeColumn& retained_sizes() const;
  const NodeColumn<Distance>& distances() const;
  /// Each node's immediate dominator. The root is its own.
  const NodeColumn<NodeIndex>& dominators() const;

  /// Writes every node's figures as tab-separated text, in file order, under a header line.
  void write_nodes(const TextSink& sink) const;

 private:
  std::shared_ptr<const Heap> heap_;
};

}  // namespace heapsnap
