#include "leaks/explain/joining.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <ranges>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include <boost/pending/disjoint_sets.hpp>

#include "leaks/judge/excuses.hpp"

namespace heapsnap::leaks {
namespace {

// How far below an object that leaked earlier its own growth is looked for.
constexpr int kDeepestNesting = 64;
// So many of a leak's objects show what they all point at.
constexpr std::size_t kSampledMembers = 4096;

class Joiner {
 public:
  Joiner(LastSnapshot& last, const Census& census, Parts& parts, Task& task)
      : last_(last),
        graph_(last.graph()),
        census_(census),
        all_parts_(parts),
        parts_(parts.all()),
        task_(task),
        findings_(parts_.size()) {}

  std::vector<std::vector<const Part*>> run() && {
    join_by_fingerprint();
    if (std::ranges::any_of(parts_, &Part::is_leak)) {
      count_references();
      join_by_references();
      join_strays();
      join_nested();
      join_runtimes_data();
      join_stragglers();
    }
    std::map<std::size_t, std::vector<const Part*>> by_root;
    for (std::size_t at = 0; at < parts_.size(); ++at) {
      by_root[findings_.find_set(at)].push_back(&parts_[at]);
    }
    std::vector<std::vector<const Part*>> findings;
    for (std::vector<const Part*>& parts : std::views::values(by_root)) {
      std::ranges::stable_sort(parts, std::greater{}, [](const Part* part) {
        return std::tuple(part->is_leak(), !part->is_satellite, part->score);
      });
      findings.push_back(std::move(parts));
    }
    return findings;
  }

 private:
  const Cell& named(const Part& part) const { return census_.cells()[part.cell]; }
  bool piles_up(std::size_t at) const { return parts_[at].growth.course == Course::piles_up; }

  void join(std::size_t first, std::size_t second) {
    if (parts_[first].excuse == parts_[second].excuse) findings_.union_set(first, second);
  }

  // A satellite follows one leak only, so that it never makes one finding of two.
  void attach(std::size_t satellite, std::size_t leak) {
    if (std::exchange(parts_[satellite].is_satellite, true)) return;
    findings_.union_set(satellite, leak);
  }

  void join_by_fingerprint() {
    std::map<std::pair<Hash, std::string_view>, std::size_t> first_with;
    for (std::size_t at = 0; at < parts_.size(); ++at) {
      if (!parts_[at].growth.is_notable) continue;
      join(at,
           first_with.try_emplace({parts_[at].fingerprint, parts_[at].excuse}, at).first->second);
    }
  }

  // From the objects of one part that piles up to those of another.
  void count_references() {
    for (std::size_t from = 0; from < parts_.size(); ++from) {
      if (!piles_up(from)) continue;
      for (const NodeIndex node : parts_[from].members) {
        task_.poll(raw(node));
        for (const EdgeIndex edge : graph_.edges(node)) {
          const NodeIndex target = graph_.edge_targets[edge];
          const std::size_t to = all_parts_.part_of(target);
          if (to == Parts::kNone || to == from || graph_.edge_types[edge] == EdgeType::weak)
            continue;
          // Two bugs may well share a string, such as a request's id.
          const Role role = last_.traits.role(target);
          if (piles_up(to) && (is_made_by_program(role) || role == named(parts_[to]).role)) {
            ++references_[{from, to}];
          }
        }
      }
    }
  }

  bool is_from_each(std::size_t from, std::size_t to, std::int64_t references) const {
    return 2 * references >= std::min(named(parts_[from]).tally.gained_count(),
                                      named(parts_[to]).tally.gained_count());
  }

  // Parts are one bug if their objects point at each other, or if one is only an index of the
  // other.
  void join_by_references() {
    for (const auto& [ends, count] : references_) {
      const Part& from = parts_[ends.first];
      const Part& to = parts_[ends.second];
      const bool is_mutual = references_.contains({ends.second, ends.first});
      const bool lacks_own_class = std::min(from.weight, to.weight) < kOwnClassWeight;
      if (named(from).kind == named(to).kind ||
          (is_from_each(ends.first, ends.second, count) && (is_mutual || lacks_own_class))) {
        join(ends.first, ends.second);
      }
    }
  }

  // Where paths shift, the strings and arrays of a leak's objects may come under another holder.
  void join_strays() {
    const auto is_stray = [&](const Part& part) {
      return std::ranges::all_of(part.growth.cells, [&](std::uint32_t cell) {
        return last_.traits.is_generic(census_.cells()[cell].example);
      });
    };
    std::unordered_map<Hash, std::size_t> part_of_kind;
    for (std::size_t at = 0; at < parts_.size(); ++at) {
      if (!parts_[at].is_leak() || is_stray(parts_[at])) continue;
      for (const std::uint32_t cell : parts_[at].growth.cells) {
        part_of_kind.try_emplace(census_.cells()[cell].kind, at);
      }
    }
    for (std::size_t at = 0; at < parts_.size(); ++at) {
      const auto owner = part_of_kind.find(named(parts_[at]).kind);
      if (owner != part_of_kind.end() && is_stray(parts_[at])) join(at, owner->second);
    }
  }

  // The lasting nodes that a part's objects point at, such as their prototype and their module's
  // scope. What lies beyond those belongs to none of them.
  const std::unordered_set<NodeIndex>& shared_by(std::size_t part) {
    const auto [known, is_new] = shared_.try_emplace(part);
    const std::vector<NodeIndex>& members = parts_[part].members;
    for (std::size_t at = 0; is_new && at < members.size();
         at += members.size() / kSampledMembers + 1) {
      for (const EdgeIndex edge : graph_.edges(members[at])) {
        const NodeIndex target = graph_.edge_targets[edge];
        if (last_.history.lasting.contains(target)) known->second.insert(target);
      }
    }
    return known->second;
  }

  // What grows below an object that leaked before the first snapshot is part of that leak.
  void join_nested() {
    std::map<std::pair<Place, Hash>, std::size_t> by_entry;
    for (std::size_t at = 0; at < parts_.size(); ++at) {
      const Group& group = census_.groups()[parts_[at].growth.group];
      if (group.entries.gained_count() <= 0 || !parts_[at].is_leak()) continue;
      for (const NodeIndex entry : group.last_entries) {
        by_entry.try_emplace({group.place, last_.traits.shape(entry)}, at);
      }
    }
    for (std::size_t at = 0; at < parts_.size(); ++at) {
      // A leak that is passed through on the way to all else has no claim to it.
      if (!parts_[at].is_leak() && parts_[at].growth.is_notable) continue;
      std::vector<NodeIndex> climbed;
      NodeIndex node = last_.tree.parent(parts_[at].sighting.example);
      for (int left = kDeepestNesting; left > 0 && node != graph_.root; --left) {
        const auto outer = by_entry.find({last_.places.slot_of(node), last_.traits.shape(node)});
        if (outer != by_entry.end() && last_.history.lasting.contains(node) &&
            parts_[outer->second].growth.group != parts_[at].growth.group) {
          const std::unordered_set<NodeIndex>& shared = shared_by(outer->second);
          const auto is_shared = [&](NodeIndex each) { return shared.contains(each); };
          if (std::ranges::none_of(climbed, is_shared)) attach(at, outer->second);
          break;
        }
        climbed.push_back(node);
        node = last_.tree.parent(node);
      }
    }
  }

  // The browser's layout of leaked nodes, and the runtime's records of leaked objects.
  void join_runtimes_data() {
    std::vector<std::vector<std::size_t>> neighbours(parts_.size());
    for (const auto& [ends, count] : references_) {
      if (!is_from_each(ends.first, ends.second, count)) continue;
      neighbours[ends.first].push_back(ends.second);
      neighbours[ends.second].push_back(ends.first);
    }
    const auto is_data = [&](std::size_t at) {
      return (parts_[at].is_leak() || parts_[at].excuse == kRuntimesOwn) &&
             is_runtimes_data(last_, census_, parts_[at].growth);
    };
    std::vector<std::size_t> reached;
    for (std::size_t at = 0; at < parts_.size(); ++at) {
      if (parts_[at].is_leak() && !is_data(at)) reached.push_back(at);
    }
    for (std::size_t next = 0; next < reached.size(); ++next) {
      for (const std::size_t other : neighbours[reached[next]]) {
        if (parts_[other].is_satellite || !is_data(other)) continue;
        attach(other, reached[next]);
        reached.push_back(other);
      }
    }
  }

  // A few of a leak's objects have a shorter path, such as the latest in a variable of its own.
  void join_stragglers() {
    NodeSet scanned(graph_.node_count());
    for (std::size_t at = 0; at < parts_.size(); ++at) {
      if (!parts_[at].is_leak()) continue;
      std::unordered_set<Hash> shapes;
      for (const std::uint32_t cell : parts_[at].growth.cells) {
        shapes.insert(last_.traits.shape(census_.cells()[cell].example));
      }
      const auto scan = [&](NodeIndex node) {
        if (!scanned.visit(node)) return;
        for (const EdgeIndex edge : graph_.edges(node)) {
          const NodeIndex target = graph_.edge_targets[edge];
          const std::size_t other = all_parts_.part_of(target);
          if (other != Parts::kNone && is_straggling(parts_[other], parts_[at]) &&
              !last_.traits.is_generic(target) && shapes.contains(last_.traits.shape(target))) {
            attach(other, at);
          }
        }
      };
      for (const NodeIndex node : parts_[at].members) {
        task_.poll(raw(node));
        scan(node);
        if (last_.tree.parent(node) != graph_.root) scan(last_.tree.parent(node));
      }
    }
  }

  static bool is_straggling(const Part& part, const Part& leak) {
    const Course course = part.growth.course;
    return !part.is_satellite && part.growth.group != leak.growth.group &&
           course != Course::piles_up && course != Course::evicts && course != Course::transient &&
           growth(part.growth.gain.sizes) <= growth(leak.growth.gain.sizes);
  }

  LastSnapshot& last_;
  const Graph& graph_;
  const Census& census_;
  const Parts& all_parts_;
  std::vector<Part>& parts_;
  Task& task_;
  std::map<std::pair<std::size_t, std::size_t>, std::int64_t> references_;
  std::map<std::size_t, std::unordered_set<NodeIndex>> shared_;
  boost::disjoint_sets_with_storage<> findings_;
};

}  // namespace

std::vector<std::vector<const Part*>> join_parts(LastSnapshot& last, const Census& census,
                                                 Parts& parts, Task& task) {
  return Joiner(last, census, parts, task).run();
}

}  // namespace heapsnap::leaks
