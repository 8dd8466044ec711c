#include "analysis/paths/path_text.hpp"

#include <algorithm>
#include <deque>
#include <functional>
#include <utility>
#include <vector>

#include "analysis/paths/path_start.hpp"
#include "base/numbering.hpp"
#include "base/text.hpp"
#include "engines/v8_names.hpp"

namespace heapsnap {
namespace {

constexpr std::size_t kLongestWord = 60;
constexpr std::size_t kLongestPeriod = 8;
constexpr std::size_t kFewestRepeats = 3;
constexpr std::size_t kMostPieces = 40;

std::string shortened(std::string_view text) {
  if (text.size() <= kLongestWord) return std::string(text);
  std::size_t end = kLongestWord;
  while ((static_cast<unsigned char>(text[end]) & 0xC0) == 0x80) --end;
  return std::string(text.substr(0, end)) + "…";
}

bool is_identifier(std::string_view name) {
  return !name.empty() && !is_digit(name[0]) && std::ranges::all_of(name, [](char c) {
    const int lower = c | 0x20;
    return is_digit(c) || (lower >= 'a' && lower <= 'z') || c == '_' || c == '$' || c == '#';
  });
}

std::optional<WeakMapHolders> weak_map_holders(const Heap& heap, Task& task, EdgeIndex edge) {
  const std::optional<v8::PairName> pair = heap.weak_map_pairs(task).pair(edge);
  if (!pair) return std::nullopt;
  const std::span<const NodeIndex> keys = heap.id_index(task).find(pair->key_id);
  return WeakMapHolders{pair->key_id, keys.empty() ? "" : heap.display_names(task)[keys[0]],
                        pair->table_id};
}

// One step that shows. Steps with equal patterns fold into a run.
struct Piece {
  std::string text;
  std::size_t pattern;    // a hash
  std::size_t steps = 1;  // that it stands for
  bool names_node = false;
};

Piece make_piece(std::string text, std::string_view pattern = {}) {
  const std::size_t hash = std::hash<std::string_view>{}(pattern.empty() ? text : pattern);
  return {std::move(text), hash};
}

std::string omission(std::size_t steps) { return " … " + std::to_string(steps) + " more … "; }

// All that a step's words depend on. A path of a million steps has few that differ.
struct StepLook {
  std::uint64_t holder;
  std::uint64_t node;
  std::uint64_t edge;

  bool operator==(const StepLook&) const = default;
};

std::uint64_t hash_of(const StepLook& look) {
  return hash_of_parts({look.holder, look.node, look.edge});
}

// Where the text starts, if that is not at the global object or the root.
std::optional<PathStart> find_later_start(const Heap& heap, Task& task, const PathEnds& path) {
  if (auto start =
          find_path_start(heap.graph(), heap.modules(task), path.edges.subspan(path.gap))) {
    start->edge += path.gap;
    return start;
  }
  return find_path_start(heap.graph(), heap.modules(task), path.edges.first(path.gap));
}

class PathWriter {
 public:
  PathWriter(const Heap& heap, Task& task, bool any_index)
      : heap_(heap),
        graph_(heap.graph()),
        classes_(heap.classes(task)),
        task_(task),
        any_index_(any_index) {}

  /// The pieces belong to the writer.
  std::span<const Piece* const> write(const PathEnds& path, std::optional<PathStart> start) {
    const std::span<const EdgeIndex> edges = path.edges;
    if (!start) start = root_start(path.skipped == 0 ? edges : edges.first(path.gap));
    pieces_.reserve(edges.size() - start->edge + 2);
    holder_ = graph_.edge_targets[edges[start->edge]];
    holder_is_shown_ = start->names_class;
    add(start->text);
    for (std::size_t i = start->edge + 1; i < edges.size(); ++i) {
      task_.poll(i);
      if (i == path.gap) {
        add(omission(path.skipped), path.skipped);
        holder_ = graph_.source(edges[i]);
        holder_is_shown_ = false;
      }
      step(edges[i], i + 1 == edges.size());
    }
    if (!holder_is_shown_) add(" -> " + label(holder_));
    return pieces_;
  }

 private:
  PathStart root_start(std::span<const EdgeIndex> edges) const {
    const std::size_t start = find_start(edges);
    const NodeIndex node = graph_.edge_targets[edges[start]];
    // Globals have suffixes, such as their origin, that say nothing here.
    const std::string name = label(node);
    const bool is_global = graph_.node_types[node] != NodeType::synthetic &&
                           !name.starts_with("Node / ") && !is_plumbing(graph_, node);
    const std::size_t suffix = std::min({name.find(" / "), name.find(" ["), name.find(" (")});
    return {start, is_global ? name.substr(0, suffix) : name, true};
  }

  // At the global object if the path has one, and otherwise at its group of roots.
  std::size_t find_start(std::span<const EdgeIndex> edges) const {
    std::size_t start = 0;
    for (std::size_t i = 0; i < edges.size(); ++i) {
      const NodeIndex node = graph_.edge_targets[edges[i]];
      if (graph_.node_types[node] == NodeType::synthetic) {
        start = i;
      } else if (!v8::is_native_context(graph_.name(node))) {
        const bool is_global = i != 0 && !is_plumbing(graph_, node) &&
                               v8::is_among(graph_.edge_text(edges[i]), v8::kGlobalEdges);
        return is_global ? i : start;
      }
    }
    return start;
  }

  std::string label(NodeIndex node) const {
    const NodeType type = graph_.node_types[node];
    const std::string_view name = graph_.name(node);
    if (type == NodeType::closure) return name.empty() ? "(anonymous)()" : shortened(name) + "()";
    if (v8::is_native_context(name) && type != NodeType::string) return "(native context)";
    if (type == NodeType::synthetic || (type == NodeType::hidden && !name.empty())) {
      return shortened(name);
    }
    return shortened(classes_.key(node).name());
  }

  void add(std::string text, std::size_t steps = 1) {
    remarks_.push_back(make_piece(std::move(text)));
    remarks_.back().steps = steps;
    pieces_.push_back(&remarks_.back());
  }

  StepLook look_of(EdgeIndex edge, bool is_last) const {
    const auto names = [&](NodeIndex node) {
      return std::uint64_t{raw(graph_.node_names[node])} << 32 | raw(classes_.of_node[node]);
    };
    const NodeIndex node = graph_.edge_targets[edge];
    std::uint64_t rest = graph_.edge_names[edge];
    rest = rest << 8 | raw(graph_.edge_types[edge]);
    rest = rest << 8 | raw(graph_.node_types[holder_]);
    rest = rest << 8 | raw(graph_.node_types[node]);
    return {names(holder_), names(node), rest * 4 + (holder_is_shown_ ? 2 : 0) + (is_last ? 1 : 0)};
  }

  void step(EdgeIndex edge, bool is_last) {
    const std::uint32_t number = looks_.number(look_of(edge, is_last));
    if (number == steps_.size()) steps_.push_back(piece_of(edge, is_last));
    if (const std::optional<Piece>& piece = steps_[number]) {
      pieces_.push_back(&*piece);
      holder_ = graph_.edge_targets[edge];
      holder_is_shown_ = piece->names_node;
    }
  }

  // Nothing for a step that is passed over.
  std::optional<Piece> piece_of(EdgeIndex edge, bool is_last) const {
    const NodeIndex node = graph_.edge_targets[edge];
    const EdgeType type = graph_.edge_types[edge];
    const bool from_object = graph_.node_types[holder_] != NodeType::synthetic;
    const std::string holder = holder_is_shown_ ? "" : " -> " + label(holder_);
    const std::string name = shortened(graph_.edge_name(edge));
    if (const std::optional<WeakMapHolders> entry = weak_map_holders(heap_, task_, edge)) {
      const std::string words = holder + " -> WeakMap entry (key " + shortened(entry->key_name);
      const std::string ids =
          " @" + std::to_string(entry->key_id) + ", table @" + std::to_string(entry->table_id);
      return make_piece(words + (any_index_ ? "" : ids) + ")", words);
    }
    if (type == EdgeType::context && from_object) return make_piece(holder + " captures " + name);
    if (type == EdgeType::property && from_object)
      return make_piece(is_identifier(name) ? "." + name : "[" + json_quoted(name) + "]");
    if (type == EdgeType::element && from_object && graph_.node_types[holder_] != NodeType::native)
      return make_piece(any_index_ ? "[]" : "[" + name + "]", "[]");
    if (is_plumbing(graph_, node) && !is_last) return std::nullopt;
    Piece piece = make_piece(holder + " -> " + label(node));
    piece.names_node = true;
    return piece;
  }

  const Heap& heap_;
  const Graph& graph_;
  const Classes& classes_;
  Task& task_;
  bool any_index_;
  std::deque<Piece> remarks_;
  Numbering<StepLook> looks_;
  std::deque<std::optional<Piece>> steps_;  // by the number of their look
  std::vector<const Piece*> pieces_;
  NodeIndex holder_{};  // the last node that was not passed over
  bool holder_is_shown_ = true;
};

using Pieces = std::span<const Piece* const>;

// The run that starts `pieces`: the same few several times over, or else one piece alone.
struct PieceRun {
  std::size_t period = 1;
  std::size_t repeats = 1;
};

PieceRun first_run(Pieces pieces) {
  for (std::size_t period = 1; period <= kLongestPeriod; ++period) {
    std::size_t end = period;
    while (end < pieces.size() && pieces[end]->pattern == pieces[end - period]->pattern) ++end;
    if (end >= kFewestRepeats * period) return {period, end / period};
  }
  return {};
}

std::string run_words(Pieces pieces, PieceRun run) {
  if (run.repeats == 1) return pieces[0]->text;
  std::string unit;
  for (const Piece* piece : pieces.first(run.period)) unit += piece->text;
  if (run.period > 1) unit = " (" + unit.substr(unit[0] == ' ' ? 1 : 0) + ")";
  const Pieces rest = pieces.subspan(run.period * run.repeats);
  const bool runs_on = !rest.empty() && rest[0]->text[0] != ' ';
  return unit + " x" + std::to_string(run.repeats) + (runs_on ? " " : "");
}

std::string path_words(const Heap& heap, Task& task, const PathEnds& path, bool any_index,
                       const std::optional<PathStart>& start) {
  if (path.edges.empty()) return "(root)";
  PathWriter writer(heap, task, any_index);
  const Pieces pieces = writer.write(path, start);
  std::vector<std::size_t> run_starts;
  for (std::size_t at = 0; at < pieces.size();) {
    run_starts.push_back(at);
    const PieceRun run = first_run(pieces.subspan(at));
    at += run.period * run.repeats;
  }
  std::string text;
  for (std::size_t run = 0; run < run_starts.size(); ++run) {
    if (run == kMostPieces / 2 && run_starts.size() > kMostPieces) {
      const std::size_t first = run_starts[run];
      run = run_starts.size() - (kMostPieces / 2 - 1);
      std::size_t steps = 0;
      for (const Piece* piece : pieces.subspan(first, run_starts[run] - first))
        steps += piece->steps;
      text += omission(steps);
    }
    const Pieces rest = pieces.subspan(run_starts[run]);
    text += run_words(rest, first_run(rest));
  }
  return text;
}

}  // namespace

bool is_plumbing(const Graph& graph, NodeIndex node) {
  const NodeType type = graph.node_types[node];
  if (type == NodeType::array || type == NodeType::hidden) return true;
  if (type != NodeType::native && type != NodeType::object) return false;
  const std::string_view name = graph.name(node);
  return name.starts_with(v8::kSystemPrefix) || v8::is_embedder_container(name);
}

bool is_positional(const Graph& graph, EdgeIndex edge) {
  const EdgeType type = graph.edge_types[edge];
  const std::string_view text = graph.edge_text(edge);
  return Graph::is_indexed(type) ||
         (type != EdgeType::property && !text.empty() && is_digit(text[0]));
}

std::string fold_path(const Heap& heap, Task& task, std::span<const EdgeIndex> edges,
                      bool any_index) {
  return path_words(heap, task, {edges}, any_index, find_later_start(heap, task, {edges}));
}

RetainerPath describe_path(const Heap& heap, Task& task, const PathEnds& path, bool any_index,
                           std::size_t most_steps) {
  const Graph& graph = heap.graph();
  const DisplayNames& names = heap.display_names(task);
  const std::optional<PathStart> start = find_later_start(heap, task, path);
  RetainerPath described{path_words(heap, task, path, any_index, start), {}};
  described.full_text = start ? path_words(heap, task, path, any_index, {}) : described.text;
  const std::size_t kept = std::min(most_steps, path.edges.size());
  described.skipped_steps = path.skipped + path.edges.size() - kept;
  described.steps.reserve(kept);
  for (const auto& part : {path.edges.first(kept / 2), path.edges.last(kept - kept / 2)}) {
    for (const EdgeIndex edge : part) {
      const NodeIndex node = graph.edge_targets[edge];
      described.steps.push_back(
          {edge, graph.edge_name(edge), graph.edge_type_names[raw(graph.edge_types[edge])], node,
           graph.node_ids[node], names[node], weak_map_holders(heap, task, edge)});
    }
  }
  return described;
}

}  // namespace heapsnap
