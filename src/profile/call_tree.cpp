#include "heapsnap/call_tree.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "heapsnap/error.hpp"

namespace heapsnap {
namespace {

std::uint64_t measure_of(const Cost& cost, Measure measure) {
  switch (measure) {
    case Measure::count: return cost.count;
    case Measure::live_count: return cost.live_count;
    case Measure::live_size: return cost.live_size;
    case Measure::time: return cost.time_us;
    case Measure::size: break;
  }
  return cost.size;
}

// The format has no escapes: a semicolon would end the frame, and a line break the stack.
std::string collapsed_label(const CallFrame& frame) {
  std::string text = frame.name.empty() ? "(anonymous)" : frame.name;
  if (!frame.script_name.empty()) {
    text += ' ' + frame.script_name;
    if (frame.line != 0) text += ':' + std::to_string(frame.line);
  }
  std::string label;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= 0x80 && byte < 0xA0 && label.ends_with('\xC2')) {
      label.back() = ' ';  // U+0080 to U+009F, which are control characters too
    } else if (byte < 0x20 || byte == 0x7F) {
      label += ' ';
    } else {
      label += c == ';' ? ',' : c;
    }
  }
  return label;
}

}  // namespace

// Both views merge walks along the tree for as long as they pass the same functions. Top-down,
// the walks lead to callees; bottom-up, to callers.
class CallTree::View {
 public:
  enum class Direction : std::uint8_t { to_callees, to_callers };

  View(const CallTree& tree, const CallTreeOptions& options, Direction direction)
      : tree_(tree), entries_(tree.entries_), options_(options), direction_(direction) {
    if (!(options.min_share >= 0) || options.min_share > 1) {
      throw UsageError("min_share must be from 0 to 1");
    }
  }

  std::vector<Call> rows() && {
    if (options_.max_levels != 0) merge(first_walks(), 0);
    std::vector<Call> rows;
    while (!pending_.empty()) {
      const Group group = std::move(pending_.back());
      pending_.pop_back();
      rows.push_back({tree_.frames_[group.frame], group.depth, group.self, group.total});
      if (group.depth + 1 < options_.max_levels) merge(next_walks(group), group.depth + 1);
    }
    return rows;
  }

 private:
  struct Walk {
    std::uint32_t at;
    std::uint32_t counted;  // the stack whose costs it carries
  };

  struct Group {
    std::uint32_t frame = 0;
    std::uint32_t depth = 0;
    Cost self{};
    Cost total{};
    std::vector<Walk> walks{};
  };

  std::vector<Walk> first_walks() const {
    std::vector<Walk> walks;
    for (std::uint32_t at = 0; at < entries_.size(); ++at) {
      if (direction_ == Direction::to_callers || entries_[at].stack.caller == at) {
        walks.push_back({at, at});
      }
    }
    return walks;
  }

  std::vector<Walk> next_walks(const Group& group) const {
    std::vector<Walk> walks;
    for (const Walk& walk : group.walks) {
      const Entry& entry = entries_[walk.at];
      if (direction_ == Direction::to_callees) {
        for (std::uint32_t at = walk.at + 1; at < entry.end; at = entries_[at].end) {
          walks.push_back({at, at});
        }
      } else if (entry.stack.caller != walk.at) {
        walks.push_back({entry.stack.caller, walk.counted});
      }
    }
    return walks;
  }

  std::uint64_t rank(const Group& group) const {
    return measure_of(direction_ == Direction::to_callees ? group.total : group.self, options_.by);
  }

  // Groups the walks by function, and queues the groups so that the costliest comes next.
  void merge(std::vector<Walk> walks, std::uint32_t depth) {
    const auto frame_of = [&](const Walk& walk) { return entries_[walk.at].stack.frame; };
    std::ranges::sort(walks, {},
                      [&](const Walk& walk) { return std::pair(frame_of(walk), walk.counted); });
    std::vector<Group> groups;
    std::uint32_t covered_until = 0;
    for (const Walk& walk : walks) {
      if (groups.empty() || groups.back().frame != frame_of(walk)) {
        groups.push_back({frame_of(walk), depth});
        covered_until = 0;
      }
      Group& group = groups.back();
      const Entry& entry = entries_[walk.counted];
      group.walks.push_back(walk);
      group.self += entry.stack.self;
      // A recursive call's total is part of the outer call's.
      if (walk.counted < covered_until) continue;
      group.total += entry.total;
      covered_until = entry.end;
    }
    const double least =
        options_.min_share * static_cast<double>(measure_of(tree_.total_, options_.by));
    std::erase_if(groups, [&](const Group& group) {
      return group.total == Cost{} || static_cast<double>(rank(group)) < least;
    });
    std::ranges::sort(groups, {},
                      [&](const Group& group) { return std::pair(rank(group), ~group.frame); });
    for (Group& group : groups) pending_.push_back(std::move(group));
  }

  const CallTree& tree_;
  const std::vector<Entry>& entries_;
  CallTreeOptions options_;
  Direction direction_;
  std::vector<Group> pending_;
};

CallTree::CallTree(std::vector<CallFrame> frames, const std::vector<CallStack>& stacks)
    : frames_(std::move(frames)), entries_(stacks.size()) {
  if (stacks.size() > std::numeric_limits<std::uint32_t>::max()) {
    throw UsageError("there are too many stacks");
  }
  std::vector<std::uint32_t> lengths(stacks.size(), 1);
  for (std::size_t i = stacks.size(); i-- > 0;) {
    if (stacks[i].caller > i || stacks[i].frame >= frames_.size()) {
      throw UsageError("stack " + std::to_string(i) + " has a frame or caller out of range");
    }
    if (stacks[i].caller != i) lengths[stacks[i].caller] += lengths[i];
  }

  // Lay the stacks out in preorder. Until its callees are placed, an entry's end is the next place.
  std::vector<std::uint32_t> places(stacks.size());
  std::uint32_t next_outermost = 0;
  for (std::size_t i = 0; i < stacks.size(); ++i) {
    const CallStack& stack = stacks[i];
    std::uint32_t& next = stack.caller == i ? next_outermost : entries_[places[stack.caller]].end;
    places[i] = std::exchange(next, next + lengths[i]);
    entries_[places[i]] = {
        {stack.frame, places[stack.caller], stack.self}, stack.self, places[i] + 1};
  }
  for (std::size_t i = entries_.size(); i-- > 0;) {
    const std::uint32_t caller = entries_[i].stack.caller;
    (caller == i ? total_ : entries_[caller].total) += entries_[i].total;
  }
}

std::vector<Call> CallTree::functions(Measure by) const {
  return bottom_up({.by = by, .max_levels = 1});
}

std::vector<Call> CallTree::top_down(const CallTreeOptions& options) const {
  return View(*this, options, View::Direction::to_callees).rows();
}

std::vector<Call> CallTree::bottom_up(const CallTreeOptions& options) const {
  return View(*this, options, View::Direction::to_callers).rows();
}

void CallTree::write_collapsed(const std::function<void(std::string_view)>& sink,
                               Measure by) const {
  std::vector<std::size_t> prefix_lengths(entries_.size());
  std::string line;
  for (std::uint32_t at = 0; at < entries_.size(); ++at) {
    const CallStack& stack = entries_[at].stack;
    const CallFrame& frame = frames_[stack.frame];
    const bool is_outermost = stack.caller == at;
    line.resize(is_outermost ? 0 : prefix_lengths[stack.caller]);
    line += collapsed_label(frame);
    const std::size_t length = line.size();
    if (const std::uint64_t value = measure_of(stack.self, by); value != 0) {
      line.append(" ").append(std::to_string(value)).append("\n");
      sink(line);
      line.resize(length);
    }
    line += ';';
    // Flame graphs draw a root of their own.
    prefix_lengths[at] = is_outermost && frame.name == "(root)" ? 0 : line.size();
  }
}

}  // namespace heapsnap
