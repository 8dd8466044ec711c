// What the commands that show a call tree share.
#pragma once

#include <vector>

#include "commands/call.hpp"
#include "heapsnap/call_tree.hpp"
#include "report/printer.hpp"

namespace heapsnap::commands {

/// --from and --to.
Parameters range_parameters();
/// --top-down, --bottom-up, --depth and --collapsed.
Parameters tree_parameters();

/// A tree, seen as those ask.
class TreeView {
 public:
  /// Writes the collapsed stacks, if they are to go to a file.
  TreeView(Call& call, CallTree tree, Measure by);

  const CallTree& tree() const { return tree_; }
  Measure measure() const { return options_.by; }
  bool is_top_down() const { return is_top_down_; }
  bool is_bottom_up() const { return is_bottom_up_; }
  bool is_flat() const { return !is_top_down_ && !is_bottom_up_; }

  std::vector<heapsnap::Call> all_rows() const { return rows(0); }
  /// People are spared the small branches, unless they give --top.
  std::vector<heapsnap::Call> shown_rows() const { return rows(options_.min_share); }
  void print_collapsed(const report::Printer& out) const;

 private:
  std::vector<heapsnap::Call> rows(double min_share) const;

  CallTree tree_;
  CallTreeOptions options_;
  bool is_top_down_;
  bool is_bottom_up_;
};

}  // namespace heapsnap::commands
