#include "leaks/series/ordered_search.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <numeric>
#include <optional>
#include <string>
#include <utility>

#include <boost/algorithm/string/join.hpp>

#include "heapsnap/error.hpp"
#include "leaks/judge/policy.hpp"
#include "leaks/judge/trend.hpp"
#include "leaks/search.hpp"

namespace heapsnap::leaks {
namespace {

// The first round is left out, because a process keeps some of what its first snapshot took.
double outside_size_per_round(const std::vector<std::uint64_t>& process_sizes,
                              const std::vector<std::uint64_t>& heap_sizes) {
  if (process_sizes.size() < 4) return 0;
  Figures outside;
  for (std::size_t at = 1; at < process_sizes.size(); ++at) {
    outside.push_back(static_cast<std::int64_t>(process_sizes[at] - heap_sizes[at]));
  }
  if (trend_of(outside, kPolicy.least_outside_size).course != Course::piles_up) return 0;
  return static_cast<double>(growth(outside)) / static_cast<double>(outside.size() - 1);
}

bool shrinks_throughout(const std::vector<std::uint64_t>& sizes) {
  const auto holds_up = [](std::uint64_t before, std::uint64_t after) {
    return before < after + kPolicy.least_listed_size;
  };
  return sizes.size() > 2 && std::ranges::adjacent_find(sizes, holds_up) == sizes.end();
}

// The order shows only once all have been read. It is seldom wrong, so the search goes ahead, and
// is done again if need be.
class OrderedSearch {
 public:
  OrderedSearch(const GivenSeries& series, const LeakOptions& options)
      : series_(series), options_(options), order_(series.records.size()) {
    std::iota(order_.begin(), order_.end(), std::size_t{0});
    SearchResult first = search(order_.size(), series.load, options);
    report_ = std::move(first.report);
    stamps_ = std::move(first.stamps);
    for (const std::size_t at : order_) stamps_[at].time = series.records[at].time;
  }

  LeakReport run() && {
    const std::optional<Order> by_age = order_by_age(stamps_);
    const Order all = by_age.value_or(order_);
    Order originals = all;
    std::erase_if(originals, [&](std::size_t at) { return original_of(stamps_, at) != at; });
    if (series_.origin == Origin::named) {
      search_in(all);
      // Copies make quiet rounds, among which a leak can pass for set-up.
      if (report_.verdict == Verdict::no_leak && originals.size() > 2) search_in(originals);
      warn_of_named_files(all);
    } else {
      search_in(originals);
    }
    if (!by_age) warn_of_unknown_order();
    add_records();
    return std::move(report_);
  }

 private:
  void search_in(const Order& order) {
    if (order == order_) return;
    order_ = order;
    const auto load = [&](std::size_t at) { return series_.load(order_[at]); };
    report_ = search(order_.size(), load, options_).report;
  }

  void warn_of_named_files(const Order& all) {
    if (!std::ranges::is_sorted(all)) {
      report_.warnings.push_back("the snapshots were not given oldest first, and were read as " +
                                 boost::algorithm::join(report_.names, ", "));
    }
    for (const std::size_t at : all) {
      const std::size_t original = original_of(stamps_, at);
      if (original == at) continue;
      report_.warnings.push_back(stamps_[at].name + " is a copy of " + stamps_[original].name);
    }
  }

  void warn_of_unknown_order() {
    if (series_.origin == Origin::unnumbered_folder) {
      report_.warnings.push_back(
          "the snapshots do not tell their order, so their files' ages gave " +
          boost::algorithm::join(report_.names, ", "));
    } else if (shrinks_throughout(report_.total_sizes)) {
      report_.warnings.emplace_back(
          "the heap shrinks in every round, and the snapshots do not tell their order: they must "
          "be given oldest first");
    }
  }

  void add_records() {
    const std::vector<std::uint64_t> known =
        options_.process_sizes.empty() ? process_sizes_of(series_.records) : options_.process_sizes;
    std::vector<std::uint64_t> process_sizes;
    for (const std::size_t at : order_) {
      if (!known.empty()) process_sizes.push_back(known[at]);
      add_left_out(report_.left_out, series_.records[at].left_out);
    }
    report_.outside_size_per_round = outside_size_per_round(process_sizes, report_.total_sizes);
  }

  const GivenSeries& series_;
  const LeakOptions& options_;
  Order order_;  ///< that of the report
  LeakReport report_;
  std::vector<Stamp> stamps_;
};

}  // namespace

LeakReport search_in_order(const GivenSeries& series, const LeakOptions& options) {
  if (series.records.empty()) throw UsageError("finding leaks needs at least one snapshot");
  if (!options.process_sizes.empty() && options.process_sizes.size() != series.records.size()) {
    throw UsageError("there must be one process size for each snapshot, or none");
  }
  return OrderedSearch(series, options).run();
}

}  // namespace heapsnap::leaks
