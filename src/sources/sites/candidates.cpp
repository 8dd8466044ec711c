#include "sources/sites/candidates.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

namespace heapsnap::sites {
namespace {

constexpr std::size_t kMostSites = 3;

Site site_of(const Candidate& candidate, ProgramSources& sources) {
  Site site = sources.site_at(candidate.script, candidate.token);
  site.reason = candidate.verb;
  const ScriptFile& file = *sources.file(candidate.script);
  if (file.tokens().kind(candidate.token) == js::TokenKind::word &&
      file.scopes().placed_at(candidate.token) == nullptr)
    site.reason.append(" ").append(sources.original_word(candidate.script, candidate.token));
  return site;
}

}  // namespace

std::vector<Site> best_sites(std::vector<Candidate> candidates, ProgramSources& sources) {
  std::ranges::stable_sort(candidates, std::greater{}, &Candidate::score);
  const int best = candidates.empty() ? 0 : candidates[0].score;
  // A line that is far less likely than the best would only mislead.
  std::erase_if(candidates, [&](const Candidate& each) { return 5 * each.score < 3 * best; });
  // One line that merely uses a name stands for all such.
  std::set<std::string_view> used;
  std::erase_if(candidates, [&](const Candidate& each) {
    return each.verb == kUses &&
           !used.insert(sources.file(each.script)->tokens()[each.token]).second;
  });
  // The program's own line is what its author can change, so it is never crowded out.
  const auto own = std::ranges::find_if(
      candidates, [&](const Candidate& each) { return sources.package(each.script).empty(); });
  if (own != candidates.end() && own - candidates.begin() >= std::ptrdiff_t{kMostSites})
    std::rotate(candidates.begin() + kMostSites - 1, own, own + 1);

  std::vector<Site> sites;
  for (const Candidate& candidate : candidates) {
    Site site = site_of(candidate, sources);
    const auto is_same = [&](const Site& other) {
      return std::tie(other.file, other.line, other.text) ==
             std::tie(site.file, site.line, site.text);
    };
    if (std::ranges::none_of(sites, is_same)) sites.push_back(std::move(site));
    if (sites.size() == kMostSites) break;
  }
  return sites;
}

}  // namespace heapsnap::sites
