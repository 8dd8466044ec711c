// What each call stack cost, in memory or in time: the one shape of allocation timelines, sampling
// heap profiles and CPU profiles.
//
// A CallTree owns its data and never changes, so it is safe to read from any thread. Its results
// are plain values that own their text.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "heapsnap/export.hpp"
#include "heapsnap/options.hpp"

namespace heapsnap {

/// A function on a stack. Lines and columns count from 1, and 0 means none.
struct CallFrame {
  std::string name;  ///< empty for an anonymous function
  std::string script_name{};
  std::uint32_t script_id = 0;
  std::uint32_t line = 0;
  std::uint32_t column = 0;

  auto operator<=>(const CallFrame&) const = default;
};

/// A recording fills the figures that it has, and leaves the others 0.
struct HEAPSNAP_API Cost {
  std::uint64_t count = 0;  ///< objects allocated, or samples taken
  std::uint64_t size = 0;   ///< bytes allocated, including those since freed
  std::uint64_t live_count = 0;
  std::uint64_t live_size = 0;
  std::uint64_t time_us = 0;

  Cost& operator+=(const Cost& other);
  bool operator==(const Cost&) const = default;
};

/// One of a Cost's figures.
enum class Measure : std::uint8_t { count, size, live_count, live_size, time };

/// One stack, and what exactly that stack cost, without its callees.
struct CallStack {
  std::uint32_t frame = 0;   ///< the innermost function's position among the frames
  std::uint32_t caller = 0;  ///< an earlier stack's position; an outermost stack's is its own
  Cost self{};
};

/// A row of a view. In `total`, which includes callees, recursion counts once.
struct Call {
  CallFrame frame;
  std::uint32_t depth = 0;  ///< a row belongs to the nearest one before it that is less deep
  Cost self;
  Cost total;
};

struct CallTreeOptions {
  Measure by = Measure::size;      ///< rows fall by this; ties are in the file's order
  std::uint32_t max_levels = 256;  ///< V8 records no deeper stacks
  double min_share = 0;            ///< leaves out rows below this part of the whole, from 0 to 1
};

class HEAPSNAP_API CallTree {
 public:
  CallTree() = default;
  /// Throws UsageError if a position is out of range.
  CallTree(std::vector<CallFrame> frames, const std::vector<CallStack>& stacks);

  /// True if no stack cost anything.
  bool empty() const { return total_ == Cost{}; }
  const Cost& total() const { return total_; }

  /// Every function on a stack that cost something, by falling self cost.
  std::vector<Call> functions(Measure by = Measure::size) const;
  /// Each function, then those that it called, by falling total cost.
  std::vector<Call> top_down(const CallTreeOptions& options = {}) const;
  /// Each function, then those that called it, by falling self cost. A caller's row holds the part
  /// of the first function's costs that came by way of that caller.
  std::vector<Call> bottom_up(const CallTreeOptions& options = {}) const;

  /// Writes a line per stack for flame graph tools, such as "main;parse app.js:12 4096". The text
  /// that `sink` gets is valid only during the call.
  void write_collapsed(const std::function<void(std::string_view)>& sink,
                       Measure by = Measure::size) const;

  /// A copy with the names and places that the author wrote, by the source maps in `folder`. Adds a
  /// sentence to `warnings` for a map that was left out. Throws InputError if it is no folder.
  CallTree with_source_maps(const std::filesystem::path& folder, std::vector<std::string>& warnings,
                            const Options& options = {}) const;

 private:
  class View;

  struct Entry {
    CallStack stack;
    Cost total;
    std::uint32_t end = 0;  ///< its callees, at any depth, lie from just after it up to here
  };

  std::vector<CallFrame> frames_;
  std::vector<Entry> entries_;
  Cost total_;
};

/// Reads a sampling heap profile (.heapprofile), plain or compressed. Its sizes are V8's estimates,
/// its counts are of samples, and all of them are taken as live. Throws InputError if it cannot.
HEAPSNAP_API CallTree load_heap_profile(const std::filesystem::path& path,
                                        const Options& options = {});

}  // namespace heapsnap
