// Finding leaks in a series of snapshots of one program. docs/leak-method.md gives the method.
//
// Results are plain values that own their text. These functions share no state, so any number can
// run at once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "heapsnap/call_tree.hpp"
#include "heapsnap/export.hpp"
#include "heapsnap/options.hpp"
#include "heapsnap/paths.hpp"
#include "heapsnap/series.hpp"
#include "heapsnap/sites.hpp"
#include "heapsnap/snapshot.hpp"

namespace heapsnap {

/// How much a finding can be trusted.
enum class Evidence : std::uint8_t {
  suspect,   ///< large or detached, in one snapshot
  growth,    ///< grew between two snapshots
  moderate,  ///< grew in only two rounds, or unevenly
  strong,    ///< grew evenly in three rounds or more
};

enum class Verdict : std::uint8_t {
  undecided,  ///< fewer than three snapshots, or a partial one
  no_leak,
  leak,
};

HEAPSNAP_API std::string_view to_string(Evidence evidence);
HEAPSNAP_API std::string_view to_string(Verdict verdict);

/// A field or variable through which a leak is held.
struct LeakCut {
  std::string reference;    ///< such as "Room.sessions"
  std::uint64_t count = 0;  ///< how many such references there are
  std::uint64_t id = 0;     ///< the node that one of them leaves, in the last snapshot
  std::string edge;         ///< that one's name
};

/// One bug. For a suspect, "growth" is all that it holds, and the figures per round are 0.
struct Leak {
  std::string fingerprint;  ///< of the class and the field that holds it; the same in every run
  std::string class_name;
  std::optional<Location> location;  ///< where the class or function is defined
  std::string script_name;
  Evidence evidence = Evidence::suspect;
  std::string reason;  ///< why it was reported, or why it is ignored

  RetainerPath path;                     ///< from the root to an instance, in the last snapshot
  std::vector<std::string> other_paths;  ///< to the other holders of the same leak
  std::vector<LeakCut> cuts;  ///< the references that must all go; none for an ignored finding
  /// What the cuts would free in the last snapshot. Only the worst dozen findings have these.
  std::optional<std::uint64_t> freed_count;
  std::optional<std::uint64_t> freed_size;
  std::vector<std::uint64_t> example_ids;   ///< some instances in the last snapshot
  std::vector<CallFrame> allocation_stack;  ///< innermost first; only a timeline has one

  std::int64_t growth_count = 0;  ///< instances gained from the first snapshot to the last
  std::int64_t growth_size = 0;   ///< bytes gained, with all that they hold
  double count_per_round = 0;
  double size_per_round = 0;
  std::vector<std::int64_t> counts;  ///< growth_count, as it stood at each snapshot
  std::vector<std::int64_t> sizes;   ///< growth_size, likewise

  std::vector<Site> sites{};  ///< up to three lines that add what piles up, best first
  std::string package{};      ///< that the best site lies in; empty for the program's own code
  std::string package_version{};
  std::string event{};          ///< for listeners, where the snapshot or the source shows it
  std::string owner{};          ///< for a suspect, the file whose variables keep it; see owners()
  std::string source_note{};    ///< why sites may be missing, such as a file that has changed
  std::string no_cut_reason{};  ///< why a leak has no cuts
  std::string thread{};         ///< its series' name, in a folder of several
  std::vector<std::string> samples{};  ///< of its first examples, if LeakOptions::values asks
};

/// Where the heap's growth went, in bytes. The four parts add up to `growth` exactly, and each is
/// negative if more was freed than added.
struct LeakAccount {
  std::int64_t growth = 0;       ///< the last snapshot's total less the first's
  std::int64_t leaks = 0;        ///< the growth of LeakReport::leaks
  std::int64_t ignored = 0;      ///< the growth of LeakReport::ignored
  std::int64_t engine = 0;       ///< compiled code, hidden classes and the engine's tables
  std::int64_t unexplained = 0;  ///< changes that are each too small to judge
};

/// One series of a folder that has a subfolder for each thread.
struct LeakThread {
  std::string name;
  Verdict verdict = Verdict::undecided;
  std::uint64_t snapshot_count = 0;
  LeakAccount account{};
};

/// A worker, child process or frame that ran during a capture, but is not in it.
struct LeftOut {
  std::string kind;
  std::string name;
  std::string reason;
};

struct LeakReport {
  Verdict verdict = Verdict::undecided;
  std::vector<Leak> leaks;    ///< worst first
  std::vector<Leak> ignored;  ///< likewise
  bool matched_by_id = true;  ///< false if some snapshot had to be matched by its structure

  std::vector<std::string> names;          ///< of the snapshots
  std::vector<std::uint64_t> total_sizes;  ///< of the snapshots
  /// Bytes a round by which the process steadily outgrew its snapshots, or 0.
  double outside_size_per_round = 0;

  LeakAccount account{};                ///< all 0 for one snapshot
  std::vector<std::string> warnings{};  ///< about the files and their order
  /// For a folder of series. The findings and the account are then those of all that have a
  /// verdict, and `names` and `total_sizes` those of the longest.
  std::vector<LeakThread> threads{};
  std::vector<LeftOut> left_out{};
};

struct LeakOptions {
  /// Findings to list as ignored. Each rule is a fingerprint, or whole words to find in the class
  /// or the path, in which `*` stands for any text.
  std::vector<std::string> ignore{};
  /// The process's memory at each snapshot. By default, what the capture records of all say.
  std::vector<std::uint64_t> process_sizes{};
  SourceOptions sources{};
  /// Whether findings show some of the program's data, as sample_values() does.
  bool values = false;
};

/// Gives the snapshot at a position in a series.
using SnapshotLoader = std::function<Snapshot(std::size_t)>;

/// Looks for leaks in `count` snapshots, oldest first, with a round of like work between each two.
/// Calls `load` once for each, on this thread and starting with the last, and holds two at a time;
/// or three, if it has a second thread and they have at most ten million nodes each.
/// If their ids show that they are out of order, it warns, and loads them again in the right one.
/// The last one's Options give the threads and progress. Throws UsageError if `count` is 0.
HEAPSNAP_API LeakReport find_leaks(std::size_t count, const SnapshotLoader& load,
                                   const LeakOptions& options = {});
HEAPSNAP_API LeakReport find_leaks(const Series& series, const LeakOptions& options = {});
HEAPSNAP_API LeakReport find_leaks(std::span<const Snapshot> snapshots,
                                   const LeakOptions& options = {});

/// The same for files and folders, with the records that `capture` wrote beside them. A folder
/// stands for its snapshots, oldest first and without copies. One that has a subfolder for each
/// thread must be given alone, and gets a verdict for each.
HEAPSNAP_API LeakReport find_leaks_in(const std::vector<std::filesystem::path>& paths,
                                      const LeakOptions& options = {}, const Options& loading = {});

/// The rules in a file: one a line. A comment starts at a `#` that stands alone or follows a rule.
/// Throws InputError.
HEAPSNAP_API std::vector<std::string> read_ignore_file(const std::filesystem::path& file);

}  // namespace heapsnap
