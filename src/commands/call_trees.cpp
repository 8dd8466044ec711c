#include "commands/call_trees.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "heapsnap/error.hpp"
#include "io/atomic_file.hpp"
#include "report/inert_text.hpp"

namespace heapsnap::commands {

Parameters range_parameters() {
  return {
      option(Kind::number, "from", "MS", "the start of a time range (default: the recording's)"),
      option(Kind::number, "to", "MS", "the end of a time range (default: the recording's)")};
}

Parameters tree_parameters() {
  return {flag("top_down", "show each function with those that it called"),
          flag("bottom_up", "show each function with its callers"),
          option(Kind::count, "depth", "N", "levels of that tree to show"),
          option(Kind::output, "collapsed", "OUT",
                 "write collapsed stacks for flame graph tools; - prints them, and nothing else")};
}

TreeView::TreeView(Call& call, CallTree tree, Measure by)
    : tree_(std::move(tree)),
      options_{by},
      is_top_down_(call.arguments.flag("top_down")),
      is_bottom_up_(call.arguments.flag("bottom_up")) {
  constexpr double kLeastShownShare = 0.01;
  const Arguments& arguments = call.arguments;
  if (is_top_down_ && is_bottom_up_) throw UsageError("choose one of --top-down and --bottom-up");
  options_.max_levels = static_cast<std::uint32_t>(
      std::min<std::uint64_t>(arguments.count("depth").value_or(options_.max_levels),
                              std::numeric_limits<std::uint32_t>::max()));
  options_.min_share = arguments.count("top") ? 0 : kLeastShownShare;

  const std::optional<std::string> collapsed = arguments.text("collapsed");
  call.prints_only_text = collapsed == "-";
  if (!collapsed || call.prints_only_text) return;
  AtomicFile file(*collapsed);
  tree_.write_collapsed([&](std::string_view line) { file.write(report::printable_lines(line)); },
                        by);
  file.commit();
}

std::vector<heapsnap::Call> TreeView::rows(double min_share) const {
  const CallTreeOptions options{options_.by, options_.max_levels, min_share};
  return is_top_down_ ? tree_.top_down(options) : tree_.bottom_up(options);
}

void TreeView::print_collapsed(const report::Printer& out) const {
  tree_.write_collapsed([&](std::string_view line) { out.line(line.substr(0, line.size() - 1)); },
                        options_.by);
}

}  // namespace heapsnap::commands
