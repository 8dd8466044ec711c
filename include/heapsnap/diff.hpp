// What changed from one snapshot to another: DevTools' Comparison view, and survivors that grew.
//
// A Diff keeps both snapshots alive. It is immutable, and safe to use from any thread.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "heapsnap/export.hpp"
#include "heapsnap/node.hpp"
#include "heapsnap/snapshot.hpp"

namespace heapsnap {

enum class MatchBy : std::uint8_t {
  id,          ///< object by object; needs snapshots of one profiling session of one process
  class_name,  ///< net counts and sizes only
};

struct ClassDiff {
  std::string name;
  std::optional<Location> location;  ///< never when matched by class name
  std::string script_name;
  std::uint64_t new_count = 0;
  std::uint64_t deleted_count = 0;
  std::uint64_t alloc_size = 0;
  std::uint64_t freed_size = 0;

  std::int64_t delta() const { return static_cast<std::int64_t>(new_count - deleted_count); }
  std::int64_t size_delta() const { return static_cast<std::int64_t>(alloc_size - freed_size); }
};

/// Adds up the rows that share a name. The sum of several has no location.
HEAPSNAP_API ClassDiff sum_rows(std::string_view name, const std::vector<ClassDiff>& rows);

/// An object that is in both snapshots, and is larger in the second.
struct GrownNode {
  Node node;  ///< in the second
  std::uint64_t size_before = 0;
  std::uint64_t size_after = 0;
};

class HEAPSNAP_API Diff {
 public:
  struct State;
  /// For the library's use; see diff().
  explicit Diff(std::shared_ptr<const State> state) : state_(std::move(state)) {}

  const Snapshot& before() const;
  const Snapshot& after() const;
  MatchBy matched_by() const;
  /// Why the ids seem unrelated; empty if they do not, or if the caller chose.
  const std::string& reason() const;
  /// The change in the size of the whole heap, with survivors that grew or shrank.
  std::int64_t total_size_delta() const;

  /// The classes that changed, by falling size delta.
  const std::vector<ClassDiff>& classes() const;
  /// Every class name in either snapshot, in order.
  const std::vector<std::string>& class_names() const;
  /// The sum of the rows with this name, which is zeros for an unchanged class. Throws
  /// NotFoundError for a name that neither snapshot has.
  ClassDiff operator[](std::string_view name) const;

  /// Picks among the rows that share a name, as in NodeQuery.
  using Row = std::optional<std::optional<Location>>;
  /// These three throw UsageError unless matched by id. Lists come largest first.
  NodeList new_instances(std::string_view name, const Row& location = {}) const;
  NodeList deleted_instances(std::string_view name, const Row& location = {}) const;
  /// `by` is shallow_size or retained_size. Largest growth first.
  std::vector<GrownNode> grown(SortKey by = SortKey::shallow_size) const;

 private:
  std::shared_ptr<const State> state_;
};

/// Compares two snapshots: by id if their ids are related, unless `match_by` says otherwise.
HEAPSNAP_API Diff diff(const Snapshot& before, const Snapshot& after,
                       std::optional<MatchBy> match_by = std::nullopt);

}  // namespace heapsnap
