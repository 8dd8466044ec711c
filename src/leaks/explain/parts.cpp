#include "leaks/explain/parts.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <unordered_map>
#include <utility>

#include "leaks/judge/excuses.hpp"

namespace heapsnap::leaks {
namespace {

// The first few links of a chain have fingerprints of their own, and this many outvote them.
constexpr std::size_t kFingerprintsPerCell = 16;

}  // namespace

Parts::Parts(const LastSnapshot& last, const Census& census, std::vector<Growth> growths,
             Task& task)
    : last_(last), census_(census), part_of_cell_(census.cells().size(), kNone) {
  for (Growth& growth : growths) {
    // A group's first part has all the cells that no other claims.
    for (const std::uint32_t cell : census.groups()[growth.group].cells) {
      if (part_of_cell_[cell] == kNone) part_of_cell_[cell] = parts_.size();
    }
    for (const std::uint32_t cell : growth.cells) part_of_cell_[cell] = parts_.size();
    parts_.push_back({std::move(growth)});
  }
  for (const NodeIndex node : last.tree.order()) {
    task.poll(raw(node));
    if (const std::size_t part = part_of(node); part != kNone) parts_[part].members.push_back(node);
  }
  const std::vector<double> bytes = bytes_below();
  FieldFinder fields(last);
  for (Part& part : parts_) {
    task.poll();
    choose_class(part, bytes);
    part.excuse = excuse_for(last, census, part.growth, entry_of(part));
    if (part.growth.is_notable) take_fingerprints(part, fields);
  }
}

// Per cell, the bytes of its nodes and of the new nodes below them.
std::vector<double> Parts::bytes_below() const {
  std::vector<double> by_cell(census_.cells().size());
  NodeColumn<double> by_node(last_.graph().node_count());
  for (const Part& part : parts_) {
    for (const NodeIndex node : std::views::reverse(part.members)) {
      const double bytes = by_node[node] + static_cast<double>(last_.graph().self_sizes[node]) + 1;
      by_cell[census_.cell_of(node)] += bytes;
      by_node[last_.tree.parent(node)] += bytes;
    }
  }
  return by_cell;
}

// The class that holds the most, with the program's own far preferred to those of libraries.
void Parts::choose_class(Part& part, const std::vector<double>& bytes) const {
  double all_bytes = 0;
  for (const NodeIndex node : part.members) {
    all_bytes += static_cast<double>(last_.graph().self_sizes[node]);
  }
  for (const std::uint32_t index : part.growth.cells) {
    const Cell& cell = census_.cells()[index];
    const double weight = naming_weight(last_, cell.example);
    // The links of a chain count each other's bytes again and again.
    const double score = weight * std::min(bytes[index], all_bytes);
    if (score <= part.score) continue;
    part.cell = index;
    part.weight = weight;
    part.score = score;
    part.sighting = {cell.example, cell.example_edge};
  }
  // An array's repeats have no bytes, but they are why its store grows.
  for (const std::uint32_t index : part.growth.cells) {
    const Cell& cell = census_.cells()[index];
    if (cell.measure != Cell::Measure::repeats || census_.cells()[part.cell].role != Role::store)
      continue;
    part.cell = index;
    part.sighting = {cell.example, cell.example_edge};
  }
  std::vector<NodeIndex>& instances = part.sighting.instances;
  for (const NodeIndex node : part.members) {
    if (instances.size() == kExampleCount) break;
    if (census_.cell_of(node) == part.cell) instances.push_back(node);
  }
  if (instances.empty()) instances.push_back(part.sighting.example);
}

// The highest node of the part above its example.
NodeIndex Parts::entry_of(const Part& part) const {
  if (census_.cells()[part.cell].measure == Cell::Measure::repeats) {
    return last_.graph().source(part.sighting.edge);
  }
  NodeIndex entry = part.sighting.example;
  for (NodeIndex node = entry; part_of(node) == part_of(entry); node = last_.tree.parent(node)) {
    if (last_.traits.role(node) != Role::store) entry = node;
  }
  return entry;
}

// Its own is the commonest among the instances of its class.
void Parts::take_fingerprints(Part& part, FieldFinder& fields) const {
  if (census_.cells()[part.cell].measure == Cell::Measure::repeats) {
    part.fingerprint = fingerprint(last_, entry_of(part), part.sighting.example);
  }
  std::unordered_map<std::uint32_t, std::size_t> taken;
  std::map<Hash, std::size_t> votes;
  std::size_t most_votes = 0;
  for (const NodeIndex node : part.members) {
    const std::uint32_t cell = census_.cell_of(node);
    if (!std::ranges::binary_search(part.growth.cells, cell)) continue;
    if (++taken[cell] > kFingerprintsPerCell) continue;
    const Hash field = fields.above(node);
    const Hash mark = fingerprint_in(last_, field, node);
    part.fields.insert(field);
    part.aliases.push_back(mark);
    if (cell == part.cell && ++votes[mark] > most_votes) {
      most_votes = votes[mark];
      part.fingerprint = mark;
    }
  }
}

}  // namespace heapsnap::leaks
