// The growth under one holder, as a part of some finding.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <set>
#include <string_view>
#include <vector>

#include "leaks/explain/describe.hpp"
#include "leaks/explain/fingerprint.hpp"
#include "leaks/judge/verdict.hpp"

namespace heapsnap::leaks {

struct Part {
  Growth growth;
  std::string_view excuse{};  ///< empty for a leak
  std::uint32_t cell = 0;     ///< of the class that names it
  double weight = 0;          ///< of that class's name
  double score = -1;          ///< that weight, by the bytes that the class holds
  Sighting sighting{};
  Hash fingerprint = 0;
  std::vector<Hash> aliases{};
  std::set<Hash> fields{};           ///< that hold it, as fingerprints have them
  std::vector<NodeIndex> members{};  ///< in the last snapshot, parents first
  bool is_satellite = false;         ///< it only comes with the other parts of its finding

  bool is_leak() const { return excuse.empty(); }
};

class Parts {
 public:
  static constexpr std::size_t kNone = std::numeric_limits<std::size_t>::max();

  /// Each growth must have a cell.
  Parts(const LastSnapshot& last, const Census& census, std::vector<Growth> growths, Task& task);

  std::vector<Part>& all() { return parts_; }
  /// The position of the part that a node of the last snapshot is a member of, or kNone.
  std::size_t part_of(NodeIndex node) const {
    const std::uint32_t cell = census_.cell_of(node);
    return cell != Census::kUncounted ? part_of_cell_[cell] : kNone;
  }

 private:
  std::vector<double> bytes_below() const;
  void choose_class(Part& part, const std::vector<double>& bytes) const;
  void take_fingerprints(Part& part, FieldFinder& fields) const;
  NodeIndex entry_of(const Part& part) const;

  const LastSnapshot& last_;
  const Census& census_;
  std::vector<Part> parts_;
  std::vector<std::size_t> part_of_cell_;
};

}  // namespace heapsnap::leaks
