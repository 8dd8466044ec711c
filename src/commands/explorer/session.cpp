#include "commands/explorer/session.hpp"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <set>
#include <system_error>
#include <utility>

#include "analysis/compare/id_matching.hpp"
#include "heapsnap/error.hpp"
#include "leaks/series/ordered_search.hpp"
#include "report/inert_text.hpp"
#include "report/shape.hpp"
#include "sources/sites.hpp"

namespace heapsnap::commands::explorer {
namespace {

using report::Json;

constexpr std::size_t kLeastSnapshotsInMemory = 3;
constexpr std::size_t kDiffsInMemory = 12;

Json describe_snapshot(const Opened& opened) {
  const Snapshot& snapshot = opened.snapshot;
  const Summary summary = snapshot.summary();
  Json samples = Json::array();
  for (const AllocationSample& sample : opened.timeline.samples())
    samples.push_back(Json::array({sample.timestamp_ms, sample.size}));
  const auto has_native_size = [](const ClassSummary& row) { return row.native_size != 0; };
  return {{"name", report::printable(std::filesystem::path(snapshot.name()).filename().string())},
          {"total_size", summary.total_size},
          {"node_count", snapshot.node_count()},
          {"last_id", std::to_string(snapshot.last_id())},
          {"has_native_sizes", std::ranges::any_of(summary.classes, has_native_size)},
          {"has_stacks", opened.timeline.has_stacks()},
          {"samples", std::move(samples)}};
}

// When the series began, if each snapshot has a time of its own.
std::optional<std::uint64_t> series_start_ns(const Series& series) {
  std::set<std::optional<std::uint64_t>> times;
  for (const SeriesEntry& entry : series.entries()) times.insert(entry.start_ns);
  return times.size() == series.size() ? *times.begin() : std::nullopt;
}

Json why_unrelated(const Snapshot& before, const Snapshot& after) {
  Task task(after.heap().options());
  return report::json_of(why_ids_are_unrelated(before.heap(), after.heap(), task));
}

void build_indexes(const Snapshot& snapshot) {
  const Node node = snapshot.node_at(static_cast<NodeIndex>(snapshot.node_count() - 1));
  snapshot.root().retainers();
  node.name();
  snapshot.why(node, {.most_steps = 1});
  node.dominated();
  snapshot.node(node.id());
}

}  // namespace

Session::Session(const Series& series, SnapshotLoader load, const SessionOptions& options)
    : size_(series.size()),
      load_(std::move(load)),
      options_(options),
      opened_(size_),
      diffs_(kDiffsInMemory) {
  if (size_ == 0) throw UsageError("there is no snapshot to explore");
  const std::optional<std::uint64_t> start_ns = series_start_ns(series);
  Json snapshots = Json::array();
  std::uint64_t edges = 0;
  std::shared_ptr<const Opened> previous;
  for (const SeriesEntry& entry : series.entries()) {
    const std::shared_ptr<const Opened> opened = open(snapshots.size());
    Json& about = snapshots.emplace_back(describe_snapshot(*opened));
    about["start_ns"] = report::json_of(entry.start_ns);
    about["time_ms"] =
        start_ns ? Json(static_cast<double>(entry.start_ns.value_or(0) - *start_ns) / 1e6) : Json();
    about["unrelated"] = previous ? why_unrelated(previous->snapshot, opened->snapshot) : Json();
    numbers_[opened->snapshot.name()] = opened->number;
    previous = opened;
    edges += opened->snapshot.edge_count();
    if (edges > options_.edges_in_memory) {
      opened_.set_capacity(kLeastSnapshotsInMemory);
      diffs_.set_capacity(1);  // A diff keeps both its snapshots.
    }
  }
  std::vector<std::string> warnings = series.warnings();
  records_ = leaks::read_records(series, warnings);
  overview_ = {{"snapshots", std::move(snapshots)}, {"warnings", warnings}};
}

std::string Session::title() const {
  return overview_.at("snapshots").back().at("name").get<std::string>();
}

std::shared_ptr<const Opened> Session::open(std::size_t number) const {
  if (number >= size_) throw NotFoundError("there is no snapshot " + std::to_string(number + 1));
  return opened_.get(std::to_string(number), [&] { return Opened{number, load_(number)}; });
}

std::shared_ptr<const Diff> Session::diff(std::size_t before, std::size_t after) const {
  return diffs_.get(std::to_string(before) + " " + std::to_string(after),
                    [&] { return heapsnap::diff(open(before)->snapshot, open(after)->snapshot); });
}

std::shared_ptr<const LeakReport> Session::leaks() const {
  return leaks_.get("", [&] {
    const auto load = [&](std::size_t number) {
      return is_open(number) ? open(number)->snapshot : load_(number);
    };
    const leaks::GivenSeries series{load, records_};
    if (!options_.hides_values) return search_in_order(series, {.sources = options_.sources});
    LeakReport found = search_in_order(series, {.sources = {.read = false}});
    if (options_.load_whole && options_.sources.read && !found.leaks.empty()) {
      add_sites_without_values(options_.load_whole(number_of(found.names.back())), found.leaks,
                               options_.sources);
    }
    return found;
  });
}

void Session::warm_up(std::size_t number) const {
  const Snapshot snapshot = open(number)->snapshot;
  Options options{snapshot.heap().options().threads};
  if (options.threads == 1) return;
  options.on_progress = [this](const Progress&) { return !is_closing_; };
  const std::lock_guard lock(warming_mutex_);
  if (warming_.contains(number)) return;
  try {
    // A step that fails will fail again, and be shown, when the page asks for its result.
    warming_[number] =
        std::async(std::launch::async, [copy = snapshot.with_options(options)]() mutable {
          build_indexes(Snapshot(std::move(copy)));
        });
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): the click will wait
  }
}

}  // namespace heapsnap::commands::explorer
