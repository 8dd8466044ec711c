// Whose memory it is: every byte of a heap, charged to the file or package whose variables keep it.
// docs/owners.md gives the rules.
//
// Results are plain values that own their text. These functions are safe to call from any thread.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "heapsnap/export.hpp"

namespace heapsnap {

class Snapshot;

enum class OwnerGrouping : std::uint8_t { file, package };

enum class OwnerKind : std::uint8_t {
  application,  ///< the program's own files
  package,      ///< a dependency, or one of its files
  shared,       ///< kept by several owners
  globals,      ///< kept by properties of the global object alone
  runtime,      ///< the engine's and the embedder's own, with compiled code and source text
  unknown,      ///< held only by the stack, or by nothing
};

HEAPSNAP_API std::string_view to_string(OwnerKind kind);

struct Owner {
  std::string name;  ///< such as "src/cache.js", "@scope/name" or "(shared)"
  OwnerKind kind = OwnerKind::unknown;
  std::string file;     ///< the path or URL in full, if the owner is one file
  std::string package;  ///< empty unless the kind is `package`
  std::uint64_t size = 0;
  std::uint64_t count = 0;  ///< of nodes
};

struct Owners {
  std::uint64_t total_size = 0;  ///< the heap's, which the rows add up to
  std::vector<Owner> owners;     ///< largest first
};

/// An owner as it is in the later snapshot, where it may have nothing left.
struct OwnerChange : Owner {
  std::int64_t size_delta = 0;
  std::int64_t count_delta = 0;
};

struct OwnerChanges {
  std::uint64_t total_size = 0;  ///< of the later snapshot
  std::int64_t size_delta = 0;
  std::vector<OwnerChange> owners;  ///< by falling growth
};

HEAPSNAP_API Owners owners(const Snapshot& snapshot, OwnerGrouping by = OwnerGrouping::file);

/// What each owner gained. The snapshots need not come from one process.
HEAPSNAP_API OwnerChanges diff(const Owners& before, const Owners& after);

}  // namespace heapsnap
