// The nodes of a sampled profile, in any of the shapes that V8 has written.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "formats/json/json_parser.hpp"
#include "formats/profile/sampled_stacks.hpp"

namespace heapsnap {

/// Every method throws json::ValueError for nodes that break the format's rules.
class ProfileNodes {
 public:
  struct Node {
    std::uint32_t frame = 0;
    std::optional<std::uint32_t> parent{};
    std::uint64_t hit_count = 0;  ///< only CPU profiles have it
    Cost self{};                  ///< starts with the sizes that heap profiles have
  };

  /// A node whose "children" are nodes.
  void add_tree(json::Value head);
  /// Nodes that name their "children" or their "parent" by id. May be called again with more.
  void add_list(simdjson::dom::array list);
  /// One node of a format that has no V8 shape.
  void add_frame(double id, CallFrame frame, std::optional<double> parent_id);

  std::vector<Node>& all() { return nodes_; }
  /// Null if no node has this id.
  Node* find(double id);
  std::uint32_t position(double id) const;
  /// Replaces the nodes' hit counts with the number of times that `ids` names each.
  void count_hits(const std::vector<double>& ids);

  /// Adds these nodes to `result` as one more tree, and returns each one's position there.
  std::vector<std::uint32_t> append_to(SampledStacks& result);

 private:
  std::uint32_t add(json::Value node);
  std::uint32_t add(CallFrame frame, std::optional<double> id);
  void link();

  std::vector<Node> nodes_;
  std::map<CallFrame, std::uint32_t> frames_;
  std::unordered_map<double, std::uint32_t> by_id_;
  std::vector<std::pair<double, double>> links_;  ///< the ids of a parent and its child
  Cost sum_;
};

}  // namespace heapsnap
