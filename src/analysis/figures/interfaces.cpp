#include "analysis/figures/interfaces.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/text.hpp"
#include "engines/v8_names.hpp"

namespace heapsnap {
namespace {

constexpr std::size_t kLongestLabel = 120;
constexpr std::uint64_t kFewestProposals = 2;
// An interface needs one plain object in this many, which also bounds their number.
constexpr std::uint64_t kRarestInterface = 1000;

// Tests one list of properties after another against all interfaces.
class InterfaceMatcher {
 public:
  explicit InterfaceMatcher(std::span<const Interface> interfaces)
      : interfaces_(interfaces), found_counts_(interfaces.size()) {
    for (std::uint32_t rank = 0; rank < interfaces.size(); ++rank) {
      std::map<std::string_view, std::uint32_t> repeats;
      for (const std::string& name : interfaces[rank].members) {
        members_[name].uses.push_back({rank, ++repeats[name]});
      }
    }
  }

  const Interface* best(const StringPool& strings, std::span<const StringIndex> names) {
    ++round_;
    const Interface* best = nullptr;
    for (const StringIndex name : names) {
      const auto member = members_.find(strings.exact(name));
      if (member == members_.end()) continue;
      const std::uint32_t occurrence = member->second.occurrences.add(round_);
      for (const Use& use : member->second.uses) {
        if (use.occurrence != occurrence) continue;
        const Interface& interface = interfaces_[use.rank];
        if (found_counts_[use.rank].add(round_) == interface.members.size() &&
            is_better(interface, best)) {
          best = &interface;
        }
      }
    }
    return best;
  }

 private:
  // Starts again from zero in each round, without a pass to clear it.
  class RoundCount {
   public:
    std::uint32_t add(std::uint32_t round) {
      if (std::exchange(round_, round) != round) count_ = 0;
      return ++count_;
    }

   private:
    std::uint32_t round_ = 0;
    std::uint32_t count_ = 0;
  };

  // An interface that needs a name twice has a use of its first occurrence and one of its second.
  struct Use {
    std::uint32_t rank;
    std::uint32_t occurrence;
  };

  struct Member {
    std::vector<Use> uses;
    RoundCount occurrences;
  };

  static bool is_better(const Interface& candidate, const Interface* best) {
    if (best == nullptr || candidate.members.size() > best->members.size()) return true;
    return candidate.members.size() == best->members.size() && &candidate < best;
  }

  std::span<const Interface> interfaces_;
  std::unordered_map<std::string_view, Member> members_;
  std::vector<RoundCount> found_counts_;
  std::uint32_t round_ = 0;
};

}  // namespace

std::string property_spelling(std::string_view name) {
  const bool is_plain = name.find_first_of(",'\"{}") == std::string_view::npos;
  return is_plain ? std::string(name) : json_quoted(name);
}

bool is_naming_property(const Graph& graph, EdgeIndex edge) {
  return graph.edge_types[edge] == EdgeType::property &&
         graph.edge_text(edge) != v8::kPrototypeEdge;
}

std::uint32_t Shapes::add(NodeIndex object) {
  ++object_count_;
  Shape shape{names_.size(), 0, 1};
  std::uint64_t hash = 0;
  for (const EdgeIndex edge : graph_.edges(object)) {
    if (!is_naming_property(graph_, edge)) continue;
    names_.push_back(StringIndex{graph_.edge_names[edge]});
    hash = (hash + graph_.edge_names[edge] + 1) * 0x9E3779B97F4A7C15;
    hash ^= hash >> 32;
    ++shape.name_count;
  }
  for (auto [entry, end] = shapes_by_hash_.equal_range(hash); entry != end; ++entry) {
    Shape& known = shapes_[entry->second];
    if (std::ranges::equal(names(known), names(shape))) {
      names_.resize(shape.first_name);
      ++known.object_count;
      return entry->second;
    }
  }
  shapes_.push_back(shape);
  return shapes_by_hash_.emplace(hash, static_cast<std::uint32_t>(shapes_.size() - 1))->second;
}

Interface Shapes::propose(const Shape& shape) const {
  Interface interface{"{", {}};
  for (const StringIndex index : names(shape)) {
    const std::string_view name = graph_.strings.exact(index);
    const std::string spelling = property_spelling(name);
    if (interface.label.size() > 1) {
      if (utf16_length(interface.label) + utf16_length(spelling) > kLongestLabel) break;
      interface.label += ", ";
    }
    interface.label += spelling;
    interface.members.emplace_back(name);
  }
  interface.label += '}';
  return interface;
}

std::vector<Interface> Shapes::infer_interfaces() const {
  struct Proposal {
    const Shape* first;
    std::uint64_t count;
  };
  std::vector<Proposal> proposals;
  std::unordered_map<std::string, std::size_t> positions;
  for (const Shape& shape : shapes_) {
    if (shape.name_count == 0) continue;
    const auto [entry, is_new] = positions.try_emplace(propose(shape).label, proposals.size());
    if (is_new) proposals.push_back({&shape, 0});
    proposals[entry->second].count += shape.object_count;
  }
  std::erase_if(proposals, [&](const Proposal& proposal) {
    return proposal.count < kFewestProposals || proposal.count * kRarestInterface < object_count_;
  });
  std::ranges::stable_sort(proposals, std::greater{}, &Proposal::count);
  std::vector<Interface> interfaces;
  interfaces.reserve(proposals.size());
  for (const Proposal& proposal : proposals) interfaces.push_back(propose(*proposal.first));
  return interfaces;
}

std::vector<const Interface*> Shapes::match(std::span<const Interface> interfaces) const {
  InterfaceMatcher matcher(interfaces);
  std::vector<const Interface*> matches;
  matches.reserve(shapes_.size());
  for (const Shape& shape : shapes_) matches.push_back(matcher.best(graph_.strings, names(shape)));
  return matches;
}

}  // namespace heapsnap
