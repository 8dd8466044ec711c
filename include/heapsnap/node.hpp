// Nodes and the references between them, for finding one's way through a heap.
//
// These are cheap handles. Each keeps its snapshot alive, and is safe to use from any thread.
// A list holds only indexes, so a million rows cost little until they are read.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "heapsnap/export.hpp"
#include "heapsnap/graph.hpp"
#include "heapsnap/query.hpp"
#include "heapsnap/summary.hpp"

namespace heapsnap {

class Heap;
class NodeList;
class Reference;
class ReferenceList;
class Snapshot;
struct MapEntry;
struct RetainerPath;

class HEAPSNAP_API Node {
 public:
  /// For the library's use; see Snapshot::node().
  Node(std::shared_ptr<const Heap> heap, NodeIndex index) : heap_(std::move(heap)), index_(index) {}
  bool operator==(const Node&) const = default;

  Snapshot snapshot() const;
  NodeIndex index() const { return index_; }
  std::uint64_t id() const;
  std::string_view type() const;
  /// As DevTools shows it: a plain object by its properties, a concatenation by its text.
  std::string name() const;
  std::string class_name() const;
  /// A string's text (V8 cuts it at 1024 characters), or a number's or other primitive's where
  /// the file has it. See read_value() for more.
  std::optional<std::string> value() const;
  /// Where a function, or an object's constructor, was defined.
  std::optional<Location> location() const;
  std::string script_name() const;
  Detachedness detachedness() const;

  Distance distance() const;
  std::uint64_t shallow_size() const;
  std::uint64_t retained_size() const;
  /// Memory outside the heap, which only Ark reports.
  std::uint64_t native_size() const;
  std::uint64_t retained_native_size() const;

  /// The references that leave this node, in file order.
  ReferenceList members() const;
  /// The references that hold it, in DevTools' order: nearest holder first. Weak ones and the
  /// root's are left out.
  ReferenceList retainers() const;
  /// The member of this name; a property wins over an internal field. Throws NotFoundError.
  Reference reference(std::string_view name) const;
  Node operator[](std::string_view name) const;
  /// An array's elements, by rising index. Small integers are usually missing from the file.
  ReferenceList items() const;
  /// The variables that a function can see, innermost scope first.
  ReferenceList variables() const;
  /// What a V8 Map, Set or WeakMap holds. Throws UsageError for any other node.
  std::vector<MapEntry> entries() const;

  /// The nearest node without which this one would be collected. The root is its own.
  Node dominator() const;
  /// The dominator, its dominator and so on, ending with the root.
  NodeList dominator_chain() const;
  /// The nodes whose dominator this is, largest first.
  NodeList dominated() const;

  /// The best path that holds this node; nothing if it is unreachable. See Snapshot::why().
  std::optional<RetainerPath> path_from_root() const;

 private:
  std::shared_ptr<const Heap> heap_;
  NodeIndex index_;
};

/// An edge of the graph.
class HEAPSNAP_API Reference {
 public:
  /// For the library's use; see Node::reference().
  Reference(std::shared_ptr<const Heap> heap, EdgeIndex index)
      : heap_(std::move(heap)), index_(index) {}
  bool operator==(const Reference&) const = default;

  EdgeIndex index() const { return index_; }
  std::string name() const;
  std::string_view type() const;
  Node source() const;
  Node target() const;

 private:
  std::shared_ptr<const Heap> heap_;
  EdgeIndex index_;
};

/// A side is missing where it is a small integer that the file does not list. A Set has only keys.
struct MapEntry {
  std::optional<Node> key;
  std::optional<Node> value;
};

/// What NodeList and ReferenceList have in common.
template <class Item, class Index>
class HandleList {
 public:
  class Iterator {
   public:
    using value_type = Item;
    using reference = Item;
    using pointer = void;
    using difference_type = std::ptrdiff_t;
    using iterator_category = std::input_iterator_tag;

    Iterator() = default;
    Iterator(const HandleList* list, std::size_t position) : list_(list), position_(position) {}
    Item operator*() const { return (*list_)[position_]; }
    Iterator& operator++() {
      ++position_;
      return *this;
    }
    Iterator operator++(int) { return {list_, position_++}; }
    bool operator==(const Iterator&) const = default;

   private:
    const HandleList* list_ = nullptr;
    std::size_t position_ = 0;
  };

  HandleList(std::shared_ptr<const Heap> heap, std::vector<Index> indexes)
      : heap_(std::move(heap)), indexes_(std::move(indexes)) {}

  std::size_t size() const { return indexes_.size(); }
  bool empty() const { return indexes_.empty(); }
  /// Throws std::out_of_range past the end.
  Item operator[](std::size_t position) const { return {heap_, indexes_.at(position)}; }
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, size()}; }
  const std::vector<Index>& indexes() const { return indexes_; }

 protected:
  std::shared_ptr<const Heap> heap_;
  std::vector<Index> indexes_;
};

class HEAPSNAP_API NodeList : public HandleList<Node, NodeIndex> {
 public:
  using HandleList::HandleList;

  Snapshot snapshot() const;
  /// Equal nodes keep their order.
  NodeList sorted(SortKey key) const;
};

class HEAPSNAP_API ReferenceList : public HandleList<Reference, EdgeIndex> {
 public:
  using HandleList::HandleList;

  enum class End : std::uint8_t { source, target };

  NodeList nodes(End end = End::target) const;
  /// Sorts by the node at one end. Equal ones keep their order.
  ReferenceList sorted(SortKey key, End end = End::target) const;
};

}  // namespace heapsnap
