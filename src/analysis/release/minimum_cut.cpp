#include "analysis/release/minimum_cut.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <numeric>
#include <utility>

#include <boost/graph/boykov_kolmogorov_max_flow.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/range/iterator_range.hpp>

#include "engines/hermes_names.hpp"
#include "graph/bit_set.hpp"
#include "graph/sweep.hpp"

namespace heapsnap {
namespace {

using FlowVertex = std::uint32_t;
using Capacity = std::int64_t;

// Arcs point from what is held to its holder, so flow runs from the target towards the root.
class FlowNetwork {
 public:
  static constexpr FlowVertex kTarget = 0;
  static constexpr FlowVertex kPinned = 1;
  static constexpr Capacity kUncuttable = Capacity{1} << 32;

  // Boost's algorithm goes wrong where its source or sink has parallel arcs, so each has only one.
  // If the source's is full, there is no cut.
  FlowNetwork() {
    add_arc(kSource, kTarget, kUncuttable);
    add_arc(kPinned, kSink, 2 * kUncuttable);
  }

  FlowVertex add_vertex() { return vertex_count_++; }

  void add_arc(FlowVertex from, FlowVertex to, Capacity capacity) {
    if (from == to) return;
    ends_.insert(ends_.end(), {{from, to}, {to, from}});
    capacities_.insert(capacities_.end(), {capacity, 0});
  }

  /// Per vertex, whether it is on the target's side of the minimum cut that is nearest to it.
  std::vector<bool> cut() const {
    using Network = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property,
                                                       std::size_t, boost::no_property, FlowVertex>;
    using Arc = Network::edge_descriptor;
    std::vector<std::size_t> numbers(ends_.size());
    std::iota(numbers.begin(), numbers.end(), 0);
    Network network(boost::edges_are_unsorted_multi_pass, ends_.begin(), ends_.end(),
                    numbers.begin(), vertex_count_);
    std::vector<Arc> arcs(ends_.size());
    for (const Arc arc : boost::make_iterator_range(edges(network))) arcs[network[arc]] = arc;
    std::vector<Capacity> capacities(arcs.size());
    std::vector<Capacity> residuals(arcs.size());
    std::vector<Arc> reverses(arcs.size());
    for (std::size_t number = 0; number < arcs.size(); ++number) {
      capacities[arcs[number].idx] = capacities_[number];
      reverses[arcs[number].idx] = arcs[number ^ 1];
    }
    const auto by_arc = [&](auto& values) {
      return boost::make_iterator_property_map(values.begin(), get(boost::edge_index, network));
    };
    std::vector<boost::default_color_type> colours(vertex_count_);
    boost::boykov_kolmogorov_max_flow(network, by_arc(capacities), by_arc(residuals),
                                      by_arc(reverses), colours.data(),
                                      get(boost::vertex_index, network), kSource, kSink);
    std::vector<bool> is_near(vertex_count_);
    for (FlowVertex vertex = 0; vertex < vertex_count_; ++vertex) {
      is_near[vertex] = colours[vertex] == boost::black_color;
    }
    return is_near;
  }

 private:
  static constexpr FlowVertex kSource = 2;
  static constexpr FlowVertex kSink = 3;

  FlowVertex vertex_count_ = 4;
  std::vector<std::pair<FlowVertex, FlowVertex>> ends_;
  std::vector<Capacity> capacities_;
};

class CutFinder {
 public:
  CutFinder(const Heap& heap, Task& task)
      : heap_(heap),
        graph_(heap.graph()),
        task_(task),
        live_(heap.path_tree(task)),
        pairs_(heap.weak_map_pairs(task)),
        holders_(heap.store_holders(task)),
        retainers_(heap.retainer_index(task)),
        vertices_(graph_.node_count(), kNoFlowVertex) {}

  std::optional<std::vector<EdgeIndex>> run(NodeIndex target) {
    if (!live_.reaches(target)) return std::vector<EdgeIndex>{};
    pin_what_cannot_be_cut_off();
    if (vertices_[target] == FlowNetwork::kPinned) return std::nullopt;
    vertices_[target] = FlowNetwork::kTarget;
    found_ = {target};
    for (std::size_t position = 0; position < found_.size(); ++position) {
      task_.poll(position);
      if (position + 1 == found_.size() && is_last_behind_one_reference()) {
        add_fixed(vertices_[found_.back()], FlowNetwork::kPinned);
      } else {
        add_retainers(found_[position]);
      }
    }
    const std::vector<bool> is_near = network_.cut();
    if (!is_near[FlowNetwork::kTarget]) return std::nullopt;
    std::vector<EdgeIndex> cut;
    for (const Droppable& reference : droppables_) {
      if (is_near[reference.held] && !is_near[reference.holder]) cut.push_back(reference.edge);
    }
    std::ranges::sort(cut);
    return cut;
  }

 private:
  static constexpr FlowVertex kNoFlowVertex = std::numeric_limits<FlowVertex>::max();

  struct Droppable {
    FlowVertex held;
    FlowVertex holder;
    EdgeIndex edge;
  };

  struct Retainer {
    NodeIndex holder;
    NodeIndex source;
    EdgeIndex edge;

    auto operator<=>(const Retainer&) const = default;
  };

  // What the root holds without the program's help becomes one vertex, which keeps the network
  // small. Stores are not followed, since their slots may be mirrors; that pins too little, never
  // too much.
  void pin_what_cannot_be_cut_off() {
    Sweep pending(graph_.node_count());
    vertices_[graph_.root] = FlowNetwork::kPinned;
    pending.add(graph_.root);
    pending.drain(task_, [&](NodeIndex node) {
      if (holders_.holder(node) != node) return;
      for (const EdgeIndex edge : graph_.edges(node)) {
        const NodeIndex child = graph_.edge_targets[edge];
        if (vertices_[child] == FlowNetwork::kPinned || !holds(node, edge) ||
            holders_.is_droppable(node, edge)) {
          continue;
        }
        vertices_[child] = FlowNetwork::kPinned;
        pending.add(child);
      }
    });
  }

  bool holds(NodeIndex source, EdgeIndex edge) const {
    if (graph_.edge_types[edge] == EdgeType::weak || !live_.reaches(source)) return false;
    const std::optional<v8::PairName> pair = pairs_.pair(edge);
    if (!pair) return true;
    if (pair->key_id != graph_.node_ids[source]) return false;
    return std::ranges::any_of(heap_.id_index(task_).find(pair->table_id),
                               [&](NodeIndex table) { return live_.reaches(table); });
  }

  FlowVertex vertex_of(NodeIndex node) {
    if (vertices_[node] == kNoFlowVertex) {
      vertices_[node] = network_.add_vertex();
      found_.push_back(node);
      arcs_to_last_ = 0;
    }
    if (node == found_.back()) ++arcs_to_last_;
    has_met_pinned_ |= vertices_[node] == FlowNetwork::kPinned;
    return vertices_[node];
  }

  // If all that is left to search lies behind one droppable reference, no cut there is better.
  bool is_last_behind_one_reference() const {
    return !has_met_pinned_ && arcs_to_last_ == 1 && !droppables_.empty() &&
           droppables_.back().holder == vertices_[found_.back()];
  }

  void add_fixed(FlowVertex held, FlowVertex holder) {
    network_.add_arc(held, holder, FlowNetwork::kUncuttable);
  }

  void add_retainers(NodeIndex node) {
    std::vector<Retainer> retainers;
    for (const EdgeIndex edge : retainers_[node]) {
      const NodeIndex source = graph_.source(edge);
      if (holds(source, edge)) retainers.push_back({holders_.holder(source), source, edge});
    }
    std::ranges::sort(retainers);
    for (auto first = retainers.begin(); first != retainers.end();) {
      const auto last =
          std::ranges::upper_bound(first, retainers.end(), first->holder, {}, &Retainer::holder);
      add_holder(vertices_[node], {first, last});
      first = last;
    }
  }

  // One holder's references meet their mirror images at a junction, so that both are cut at once.
  void add_holder(FlowVertex held, std::span<const Retainer> retainers) {
    const auto is_direct = [&](const Retainer& retainer) {
      return retainer.source == retainer.holder &&
             holders_.is_droppable(retainer.source, retainer.edge);
    };
    const auto is_mirror = [&](const Retainer& retainer) {
      return retainer.source != retainer.holder || hermes::is_field_slot(graph_, retainer.edge);
    };
    const bool has_junction =
        std::ranges::any_of(retainers, is_direct) && std::ranges::any_of(retainers, is_mirror);
    const FlowVertex junction = has_junction ? network_.add_vertex() : kNoFlowVertex;
    for (const Retainer& retainer : retainers) {
      const FlowVertex source = vertex_of(retainer.source);
      if (has_junction && (is_direct(retainer) || is_mirror(retainer))) add_fixed(junction, source);
      if (is_direct(retainer)) {
        const FlowVertex holder = has_junction ? junction : source;
        network_.add_arc(held, holder, 1);
        droppables_.push_back({held, holder, retainer.edge});
      } else if (!has_junction || !is_mirror(retainer)) {
        add_fixed(held, source);
      }
    }
  }

  const Heap& heap_;
  const Graph& graph_;
  Task& task_;
  const PathTree& live_;
  const WeakMapPairs& pairs_;
  const StoreHolders& holders_;
  const RetainerIndex& retainers_;
  NodeColumn<FlowVertex> vertices_;
  std::vector<NodeIndex> found_;
  std::size_t arcs_to_last_ = 0;  // of `found_`
  bool has_met_pinned_ = false;
  FlowNetwork network_;
  std::vector<Droppable> droppables_;
};

}  // namespace

std::optional<std::vector<EdgeIndex>> find_minimum_cut(const Heap& heap, Task& task,
                                                       NodeIndex target) {
  return CutFinder(heap, task).run(target);
}

}  // namespace heapsnap
