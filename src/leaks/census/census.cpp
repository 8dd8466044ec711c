#include "leaks/census/census.hpp"

#include <utility>

namespace heapsnap::leaks {
namespace {

constexpr std::size_t kShortestRepeatingArray = 8;

Custody custody_of(Tier tier) {
  if (tier == Tier::missing) return Custody::unknown;
  return tier == Tier::tooling ? Custody::tooling : Custody::program;
}

}  // namespace

// Counts one snapshot, from the root down.
class Census::Pass {
 public:
  /// `partners` is null for the last snapshot itself.
  Pass(Census& census, std::size_t position, const Traits& traits, const PathTree& tree,
       const Partners* partners, States& states, NodeSet& engines)
      : census_(census),
        last_(census.last_),
        position_(position),
        traits_(traits),
        graph_(traits.graph()),
        tree_(tree),
        partners_(partners),
        states_(states),
        engines_(engines),
        seen_(graph_.node_count()) {}

  /// `births` gives the cohort of each node that the last snapshot lacks.
  void run(const NodeColumn<std::uint32_t>& births, Task& task) {
    for (const NodeIndex node : tree_.order()) {
      task.poll(raw(node));
      const NodeIndex partner = in_last(node);
      if (node == graph_.root) {
        census_.engine_sizes_[position_] += size_of(node);
      } else if (partner != kNoNode && last_.history.lasting.contains(partner)) {
        count_lasting(node, partner);
      } else if (partners_ != nullptr && partner != kNoNode) {
        count_survivor(node, partner);
      } else {
        count_in_place(node, partners_ != nullptr ? births[node] : position_);
      }
    }
  }

 private:
  NodeIndex in_last(NodeIndex node) const {
    return partners_ != nullptr ? (*partners_)[node] : node;
  }
  std::int64_t size_of(NodeIndex node) const {
    return static_cast<std::int64_t>(graph_.self_sizes[node]);
  }

  // Code grows as a program warms up, and so does what only code and the engine's tables hold.
  bool is_engines(NodeIndex node) const {
    const Role role = traits_.role(node);
    const Tier tier = tree_.tier(node);
    if (role == Role::code) return true;
    if (tier < Tier::code) return false;
    const NodeIndex parent = tree_.parent(node);
    if (tier == Tier::missing && parent == graph_.root) return role > Role::value;
    return engines_.contains(parent) || (tier < Tier::tooling && tree_.tier(parent) < Tier::code);
  }

  void count_lasting(NodeIndex node, NodeIndex partner) {
    const Role role = traits_.role(node);
    engines_.insert_if(node, !is_js_object(role) && is_engines(node));
    if (role == Role::container && tree_.tier(node) < Tier::code) count_repeats(node);
    const std::int64_t change =
        size_of(node) - static_cast<std::int64_t>(last_.graph().self_sizes[partner]);
    if (change == 0) return;
    if (census_.last_engines_.contains(partner) || role == Role::root) {
      census_.engine_sizes_[position_] += change;
      return;
    }
    if (census_.last_states_.find(partner) == nullptr) {
      const std::uint32_t group =
          census_.group_at(last_.places.slot_of(partner), custody_of(last_.tree.tier(partner)));
      const std::uint32_t cell =
          census_.cell_in(group, last_.traits.family(partner), role, Cell::Measure::resized);
      census_.last_states_.set(partner, {0, group, cell, false, false});
      give_example(cell, partner, last_.tree.edge(partner));
    }
    census_.cells_[census_.cell_of(partner)].tally.samples[position_].size += change;
  }

  void count_survivor(NodeIndex node, NodeIndex partner) {
    const State* state = census_.last_states_.find(partner);
    if (state == nullptr) return count_for_engine(node);
    states_.set(node, *state);
    const bool is_born = census_.met_.visit(partner);
    add(*state, node, [&](std::vector<Sample>& samples) {
      if (!is_born) return;
      // Until now it passed for one of the last cohort.
      for (const auto member : {&Sample::born, &Sample::kept}) {
        ++(samples[position_].*member);
        --(samples.back().*member);
      }
    });
  }

  void count_in_place(NodeIndex node, std::size_t birth) {
    const NodeIndex parent = tree_.parent(node);
    const Role role = traits_.role(node);
    const bool is_code = is_engines(node);
    const State* above = states_.find(parent);
    if (above == nullptr && (is_code ? !is_js_object(role) : is_mere_number(node))) {
      return count_for_engine(node);
    }
    State state = above != nullptr ? follow(*above, node) : enter(node, is_code);
    const bool is_kept_code =
        is_code && above != nullptr && census_.groups_[state.group].custody != Custody::engine;
    engines_.insert_if(node, is_code);
    if (is_kept_code) {
      state.cell = census_.cell_in(state.group, 0, Role::code, Cell::Measure::code);
    } else {
      const Hash shape = traits_.shape(node);
      const Hash kind = traits_.is_generic(node) ? combine(state.field, shape) : shape;
      state.cell = census_.cell_in(state.group, kind, role, Cell::Measure::nodes);
    }
    state.holds_entries = state.is_entry && role == Role::store;
    state.is_entry = state.is_entry && role != Role::store && !is_kept_code;
    states_.set(node, state);
    add(state, node, [&](std::vector<Sample>& samples) {
      Sample& sample = samples[position_];
      ++(birth == position_ ? sample.born : sample.aged);
      sample.kept += partners_ == nullptr ? 1 : 0;
      sample.oldest += birth == 0 ? 1 : 0;
    });
    if (has_fleeting_id(graph_, node)) {
      census_.cells_[state.cell].tally.has_cohorts = false;
      if (state.is_entry) census_.groups_[state.group].entries.has_cohorts = false;
    }
    if (partners_ != nullptr) return;
    give_example(state.cell, node, tree_.edge(node));
    if (state.is_entry) census_.groups_[state.group].last_entries.push_back(node);
  }

  void count_for_engine(NodeIndex node) {
    engines_.insert(node);
    census_.engine_sizes_[position_] += size_of(node);
  }

  template <class NoteCohort>
  void add(const State& state, NodeIndex node, const NoteCohort& note_cohort) {
    const auto add_to = [&](Tally& tally) {
      ++tally.samples[position_].count;
      tally.samples[position_].size += size_of(node);
      note_cohort(tally.samples);
    };
    add_to(census_.cells_[state.cell].tally);
    if (state.is_entry) add_to(census_.groups_[state.group].entries);
    if (state.is_entry && traits_.role(node) == Role::container) count_repeats(node);
  }

  void give_example(std::uint32_t index, NodeIndex node, EdgeIndex edge) {
    Cell& cell = census_.cells_[index];
    if (cell.example != kNoNode) return;
    cell.example = node;
    cell.example_edge = edge;
  }

  // The state of a node whose parent lasts, or is the engine's.
  State enter(NodeIndex node, bool is_code) {
    const NodeIndex parent = tree_.parent(node);
    const EdgeIndex edge = tree_.edge(node);
    const bool is_known_by_class = is_code || edge == kNoEdge || has_fleeting_id(graph_, node);
    const NodeIndex holder =
        is_code || in_last(parent) == kNoNode ? last_.graph().root : in_last(parent);
    const Place place = is_known_by_class || in_last(parent) == kNoNode
                            ? last_.places.below(last_.places.of(holder), traits_.family(node))
                            : last_.places.slot(holder, traits_, parent, edge);
    const Custody custody = is_code ? Custody::engine : custody_of(tree_.tier(node));
    return {field_of(node, raw(place)), census_.group_at(place, custody), 0, true, false};
  }

  State follow(const State& above, NodeIndex node) {
    State state{field_of(node, above.field), above.group, 0, above.holds_entries, false};
    const NodeIndex parent = tree_.parent(node);
    const bool enters_tooling =
        tree_.tier(node) == Tier::tooling && tree_.tier(parent) != Tier::tooling;
    // The runtime's own objects never seem to last, so theirs are the places that holders have.
    const bool is_runtimes =
        above.is_entry && has_fleeting_id(graph_, node) && has_fleeting_id(graph_, parent);
    if (enters_tooling || is_runtimes) {
      const Group& group = census_.groups_[above.group];
      state.group = census_.group_at(last_.places.below(group.place, traits_.family(node)),
                                     enters_tooling ? Custody::tooling : group.custody);
      state.is_entry = true;
    }
    return state;
  }

  Hash field_of(NodeIndex node, Hash above) const {
    const NodeIndex parent = tree_.parent(node);
    const EdgeIndex edge = tree_.edge(node);
    if (edge == kNoEdge || traits_.role(parent) == Role::store) return above;
    const Hash label = traits_.label(parent, edge);
    const bool is_named = label != kEntryLabel && traits_.is_written_in_source(edge);
    return is_named || !traits_.is_generic(parent) ? combine(traits_.shape(parent), label) : above;
  }

  // A field gains a node when its number outgrows a small integer, which happens only once.
  bool is_mere_number(NodeIndex node) const {
    if (traits_.role(node) != Role::value) return false;
    const EdgeIndex edge = tree_.edge(node);
    return size_of(node) == 0 || (graph_.node_types[node] == NodeType::number && edge != kNoEdge &&
                                  traits_.is_field(tree_.parent(node), edge));
  }

  // Adding one listener again and again makes no new object.
  void count_repeats(NodeIndex array) {
    if (graph_.edges(array).size() < kShortestRepeatingArray) return;
    std::int64_t repeats = 0;
    EdgeIndex example = kNoEdge;
    for (const EdgeIndex edge : graph_.edges(array)) {
      const NodeIndex item = graph_.edge_targets[edge];
      if (graph_.edge_types[edge] != EdgeType::element || traits_.role(item) > Role::value ||
          graph_.node_types[item] == NodeType::number || seen_.visit(item)) {
        continue;
      }
      ++repeats;
      example = edge;
    }
    for (const EdgeIndex edge : graph_.edges(array)) seen_.erase(graph_.edge_targets[edge]);
    if (repeats == 0) return;
    const State* state = states_.find(array);
    const std::uint32_t group =
        state != nullptr
            ? state->group
            : census_.group_at(last_.places.slot(in_last(array), traits_, array, example),
                               Custody::program);
    const std::uint32_t cell = census_.cell_in(group, group, Role::value, Cell::Measure::repeats);
    census_.cells_[cell].tally.samples[position_].count += repeats;
    if (partners_ == nullptr) give_example(cell, graph_.edge_targets[example], example);
  }

  Census& census_;
  LastSnapshot& last_;
  const std::size_t position_;
  const Traits& traits_;
  const Graph& graph_;
  const PathTree& tree_;
  const Partners* partners_;
  States& states_;
  NodeSet& engines_;
  NodeSet seen_;
};

Census::Census(std::size_t snapshot_count, LastSnapshot& last, Task& task)
    : last_(last),
      engine_sizes_(snapshot_count),
      last_states_(last.graph().node_count()),
      last_engines_(last.graph().node_count()),
      met_(last.graph().node_count()) {
  Pass(*this, rounds(), last.traits, last.tree, nullptr, last_states_, last_engines_).run({}, task);
}

void Census::count(const CensusInput& input, Task& task) {
  const Graph& graph = input.traits.graph();
  NodeSet lasting(graph.node_count());
  NodeColumn<std::uint32_t> births(graph.node_count());
  const std::vector<Birth> before = std::exchange(doomed_, {});
  auto known = before.begin();
  for (const NodeIndex node : input.heap.id_index(task).in_order()) {
    if (const NodeIndex partner = input.partners[node]; partner != kNoNode) {
      lasting.insert_if(node, last_.history.lasting.contains(partner));
      continue;
    }
    const std::uint64_t id = graph.node_ids[node];
    while (known != before.end() && known->id < id) ++known;
    doomed_.push_back(known != before.end() && known->id == id ? *known
                                                               : Birth{id, input.position});
    births[node] = static_cast<std::uint32_t>(doomed_.back().position);
  }
  const PathTree tree = holders_of(input.heap, lasting, task);
  States states(graph.node_count());
  NodeSet engines(graph.node_count());
  Pass(*this, input.position, input.traits, tree, &input.partners, states, engines)
      .run(births, task);
  has_cohorts_ = has_cohorts_ && input.is_matched_by_id;
  if (has_cohorts_) return;
  for (Cell& cell : cells_) cell.tally.has_cohorts = false;
  for (Group& group : groups_) group.entries.has_cohorts = false;
}

std::uint32_t Census::group_at(Place place, Custody custody) {
  const std::uint32_t group = groups_by_place_.number(combine(raw(place), raw(custody)));
  if (group == groups_.size())
    groups_.push_back({place, custody, {}, {std::vector<Sample>(rounds() + 1)}});
  return group;
}

std::uint32_t Census::cell_in(std::uint32_t group, Hash kind, Role role, Cell::Measure measure) {
  if (measure != Cell::Measure::nodes) kind = combine(kind, raw(measure));
  const std::uint32_t cell = cells_by_kind_.number(combine(group, kind));
  if (cell == cells_.size()) {
    Tally tally{std::vector<Sample>(rounds() + 1), measure != Cell::Measure::repeats};
    cells_.push_back({group, kind, role, measure, std::move(tally)});
    groups_[group].cells.push_back(cell);
  }
  return cell;
}

}  // namespace heapsnap::leaks
