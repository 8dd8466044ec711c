#include "leaks/explain/findings.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <map>
#include <span>
#include <string>
#include <utility>

#include "leaks/explain/fingerprint.hpp"
#include "leaks/explain/joining.hpp"
#include "leaks/explain/parts.hpp"
#include "leaks/judge/excuses.hpp"
#include "leaks/judge/policy.hpp"

namespace heapsnap::leaks {
namespace {

constexpr std::size_t kMostOtherPaths = 5;

std::string trend_text(const Trend& trend, std::size_t rounds) {
  if (rounds == 1) return "grew between the two snapshots";
  const std::string all = std::to_string(rounds) + " rounds";
  if (trend.skips) return "grew in " + std::to_string(trend.rising_rounds) + " of " + all;
  return (trend.is_even ? "grew steadily in each of " : "grew unevenly in each of ") + all;
}

Evidence evidence_of(const Trend& trend, std::size_t rounds) {
  if (rounds == 1) return Evidence::growth;
  return trend.rising_rounds >= 3 && (trend.is_even || trend.is_steady) ? Evidence::strong
                                                                        : Evidence::moderate;
}

void set_figures(Leak& leak, Gain gain) {
  const auto rounds = static_cast<double>(gain.sizes.size() - 1);
  leak.growth_count = gain.counts.back();
  leak.growth_size = gain.sizes.back();
  leak.count_per_round = static_cast<double>(leak.growth_count) / rounds;
  leak.size_per_round = static_cast<double>(leak.growth_size) / rounds;
  leak.counts = std::move(gain.counts);
  leak.sizes = std::move(gain.sizes);
}

// All the bytes of a finding, and the instances of the class that names it.
Gain gain_of(const Census& census, std::span<const Part* const> parts) {
  const Cell& named = census.cells()[parts.front()->cell];
  // Literals that each have keys of their own are all called Object.
  const bool is_any_literal = named.role == Role::plain && named.tally.samples.back().count == 1 &&
                              named.tally.gained_count() == 1;
  Gain gain = Gain::none(census.rounds());
  for (const Part* part : parts) {
    add_figures(gain.sizes, part->growth.gain.sizes);
    for (const std::uint32_t index : part->growth.cells) {
      const Cell& cell = census.cells()[index];
      if (is_any_literal ? cell.role != Role::plain : cell.kind != named.kind) continue;
      const bool piles_up = part->growth.course == Course::piles_up;
      add_figures(gain.counts, (piles_up ? lasting_gain : whole_gain)(cell.tally).counts);
    }
  }
  return gain;
}

Draft draft_of(const LastSnapshot& last, const Census& census, std::span<const Part* const> parts,
               Task& task) {
  const Part& main = *parts.front();
  Draft draft{describe(last, main.sighting, main.fingerprint, task), !main.is_leak()};
  Leak& leak = draft.leak;
  set_figures(leak, gain_of(census, parts));
  const Trend by_class = trend_of(leak.counts);
  const Trend& trend = by_class.course == Course::piles_up ? by_class : main.growth.trend;
  leak.evidence = evidence_of(trend, census.rounds());
  leak.reason = draft.is_excused ? main.excuse : trend_text(trend, census.rounds());

  for (const Part* part : parts) {
    // A rule for a small part of it must not hide the rest.
    if (part == &main || !is_negligible(growth(part->growth.gain.sizes), leak.growth_size)) {
      draft.aliases.insert(draft.aliases.end(), part->aliases.begin(), part->aliases.end());
    }
    // An earlier release may have reached the class through any of the holders.
    for (const Hash field : part->fields) {
      draft.aliases.push_back(fingerprint_in(last, field, main.sighting.example));
    }
    draft.members.insert(draft.members.end(), part->members.begin(), part->members.end());
    if (part->is_satellite && part != &main) continue;
    for (const NodeIndex node : part->members) {
      if (std::ranges::binary_search(part->growth.cells, census.cell_of(node))) {
        draft.pile.push_back(node);
      }
    }
    if (census.cells()[part->cell].measure == Cell::Measure::repeats) {
      draft.pile.push_back(last.graph().source(part->sighting.edge));
    }
    if (part == &main || leak.other_paths.size() == kMostOtherPaths) continue;
    std::string path = path_to(last, last.tree, part->sighting, task).text;
    if (path != leak.path.text) leak.other_paths.push_back(std::move(path));
  }
  return draft;
}

// Growth that is too small to list by itself, by its reason.
class Pools {
 public:
  void add(std::string_view reason, const Gain& gain) {
    Pool& pool = pools_[reason];
    ++pool.holders;
    add_figures(pool.sizes, gain.sizes);
  }

  void empty_into(Findings& findings) const {
    for (const auto& [reason, pool] : pools_) {
      if (reason == reason_for(Course::slight) ||
          std::abs(growth(pool.sizes)) < kPolicy.least_listed_size) {
        findings.unexplained_size += growth(pool.sizes);
        continue;
      }
      Draft& draft = findings.drafts.emplace_back(Draft{.is_excused = true});
      draft.leak.fingerprint = fingerprint_text(hash_text(reason));
      draft.leak.class_name = "(various)";
      draft.leak.path.text =
          std::to_string(pool.holders) + (pool.holders > 1 ? " holders" : " holder");
      draft.leak.evidence = evidence_of({}, pool.sizes.size() - 1);
      draft.leak.reason = reason;
      set_figures(draft.leak, {Figures(pool.sizes.size()), pool.sizes});
    }
  }

 private:
  struct Pool {
    std::size_t holders = 0;
    Figures sizes;
  };

  std::map<std::string_view, Pool> pools_;
};

}  // namespace

Findings draft_findings(LastSnapshot& last, const Census& census, std::vector<Growth> growths,
                        Task& task) {
  Pools pools;
  std::erase_if(growths, [&](const Growth& each) {
    const bool has_nothing_to_show = each.cells.empty() || each.course == Course::freed;
    if (has_nothing_to_show) pools.add(reason_for(each.course), each.gain);
    return has_nothing_to_show;
  });
  Findings findings;
  Parts parts(last, census, std::move(growths), task);
  for (const std::vector<const Part*>& joined : join_parts(last, census, parts, task)) {
    const Part& main = *joined.front();
    const Gain gain = gain_of(census, joined);
    const bool is_dull =
        main.excuse == kRuntimesOwn && growth(gain.sizes) < kPolicy.least_listed_size;
    if (main.growth.is_notable && !is_dull) {
      findings.drafts.push_back(draft_of(last, census, joined, task));
    } else {
      pools.add(main.excuse, gain);
    }
  }
  pools.empty_into(findings);
  return findings;
}

}  // namespace heapsnap::leaks
