#include "sources/sites/clues.hpp"

#include <algorithm>
#include <unordered_set>

#include "analysis/paths/path_start.hpp"
#include "engines/module_names.hpp"
#include "engines/v8_names.hpp"
#include "sources/heap_scopes.hpp"

namespace heapsnap::sites {
namespace {

// How far below what piles up its callbacks are looked for.
constexpr int kDeepestCallback = 5;
constexpr std::size_t kMostVisited = 400;
constexpr std::size_t kMostEdgesOfNode = 64;
constexpr std::size_t kMostCallbacks = 8;
constexpr std::size_t kMostAbove = 8;
constexpr std::size_t kStepsNearEntry = 8;
constexpr std::size_t kMostBelow = 3;
constexpr std::size_t kMostHomes = 32;
constexpr std::size_t kMostKeys = 6;
constexpr std::size_t kMostFrames = 12;
constexpr std::string_view kCommonClasses[] = {"Object", "Array", "Map", "Set", "Promise", "Error"};

}  // namespace

ClueFinder::ClueFinder(const Heap& heap, const Heap& named, Task& task)
    : heap_(heap),
      named_(named),
      graph_(heap.graph()),
      modules_(heap.modules(task)),
      task_(task),
      closure_counts_(graph_.locations.size()) {
  for (const auto [node, location] : graph_.located_nodes) {
    if (graph_.node_types[node] != NodeType::closure || closure_counts_[location]++ != 0) continue;
    scripts_by_id_.try_emplace(graph_.locations[location].script_id, script_of(graph_, node));
    if (const ModuleFile* file = modules_.file_of(node))
      scripts_by_file_.try_emplace(file, script_of(graph_, node));
  }
  for (const TraceNode& record : graph_.trace_nodes) traces_by_id_.emplace(record.id, &record);
}

Clues ClueFinder::find(const Leak& leak) const {
  Clues clues;
  const std::span<const PathStep> steps = leak.path.steps;
  if (steps.empty()) return clues;
  clues.instance = steps.back().index;

  // The path goes through the first cut, or through another reference of that name.
  const EdgeIndex first_cut = leak.cuts.empty() ? kNoEdge : edge_of(leak.cuts[0]);
  auto cut = std::ranges::find(steps, first_cut, &PathStep::edge_index);
  if (cut == steps.end() && !leak.cuts.empty())
    cut = std::ranges::find(steps, leak.cuts[0].edge, &PathStep::edge);
  if (cut == steps.end()) --cut;
  const std::span<const PathStep> before(steps.begin(), cut);

  for (const LeakCut& each : leak.cuts) {
    const bool is_first = &each == leak.cuts.data();
    const EdgeIndex edge = is_first && cut->edge == each.edge ? cut->edge_index : edge_of(each);
    if (edge == kNoEdge) continue;
    if (auto holder = holder_of(edge, is_first ? before : std::span<const PathStep>{}))
      clues.cuts.push_back(std::move(*holder));
  }
  find_above(before, clues);
  for (auto step = cut + 1; step != steps.end() && clues.below.size() < kMostBelow; ++step) {
    if (auto holder = holder_of(step->edge_index, {steps.begin(), step}))
      clues.below.push_back(std::move(*holder));
  }

  const auto growth = static_cast<std::size_t>(std::max<std::int64_t>(leak.growth_count, 0));
  find_callbacks({cut, steps.end()}, std::max<std::size_t>(2, growth / 8), clues);
  if (!traces_by_id_.empty()) find_stack(leak, clues);
  find_names(clues.instance, clues);
  const auto entry = std::find_if(cut + 1, steps.end(), [&](const PathStep& step) {
    return graph_.node_types[step.index] == NodeType::object;
  });
  if (entry != steps.end() && entry->index != clues.instance) find_names(entry->index, clues);
  clues.event = event_on(steps);
  clues.are_modules = !clues.cuts.empty() && clues.cuts[0].name == nodejs::kChildren &&
                      modules_.root(clues.cuts[0].source) != nullptr;
  find_makers(steps, clues);
  return clues;
}

void ClueFinder::find_above(std::span<const PathStep> before, Clues& clues) const {
  // The way to a module's variable is only how the runtime keeps that module.
  const bool is_at_top = !before.empty() && is_lasting_root(modules_, before.back().index);
  for (std::size_t at = is_at_top ? 0 : before.size();
       at-- > 0 && clues.above.size() < kMostAbove;) {
    std::optional<Holder> holder = holder_of(before[at].edge_index, before.first(at));
    if (!holder) continue;
    clues.above.push_back(std::move(*holder));
    if (modules_.root(clues.above.back().source) || clues.above.back().kind == Holder::Kind::global)
      break;
  }
}

void ClueFinder::find_makers(std::span<const PathStep> steps, Clues& clues) const {
  for (const auto& [made, maker] : v8::kMakers) {
    const auto is_made = [&](const PathStep& step) {
      return graph_.name(step.index).ends_with(made);
    };
    if (std::ranges::any_of(steps.last(std::min(steps.size(), kStepsNearEntry)), is_made))
      clues.makers.push_back(maker);
  }
}

EdgeIndex ClueFinder::edge_of(const LeakCut& cut) const {
  for (const NodeIndex node : heap_.id_index(task_).find(cut.id)) {
    for (const EdgeIndex edge : graph_.edges(node)) {
      if (named_.graph().edge_name(edge) == cut.edge) return edge;
    }
  }
  return kNoEdge;
}

std::vector<NodeIndex> ClueFinder::scripts_of(NodeIndex node) const {
  std::vector<NodeIndex> scripts;
  const ModuleRoot* root = modules_.root(node);
  if (v8::is_context(graph_.name(node))) {
    scripts.push_back(modules_.script_of_scope(node));
  } else if (root != nullptr) {
    if (scripts_by_file_.contains(root->file)) scripts.push_back(scripts_by_file_.at(root->file));
  } else if (graph_.node_types[node] == NodeType::closure) {
    scripts.push_back(script_of(graph_, node));
  } else if (graph_.node_types[node] == NodeType::object) {
    // A class may be spread over files.
    for (const NodeIndex constructor : constructors_of(graph_, node)) {
      scripts.push_back(script_of(graph_, constructor));
      if (scripts.back() == kNoNode) continue;
      for (const NodeIndex method : methods_of(graph_, constructor)) {
        const NodeIndex script = script_of(graph_, method);
        if (scripts.size() < kMostHomes && std::ranges::count(scripts, script) == 0)
          scripts.push_back(script);
      }
    }
  }
  std::erase(scripts, kNoNode);
  return scripts;
}

std::optional<Holder> ClueFinder::holder_of(EdgeIndex edge,
                                            std::span<const PathStep> before) const {
  const NodeIndex source = graph_.source(edge);
  const ModuleRoot* root = modules_.root(source);
  // A block's variables may have names only once source maps are applied.
  const Graph& names = graph_.edge_types[edge] == EdgeType::hidden ? named_.graph() : graph_;
  const EdgeType type = names.edge_types[edge];
  Holder holder{names.edge_text(edge), Holder::Kind::field, source, scripts_of(source)};
  NodeIndex value = graph_.edge_targets[edge];
  if (modules_.root(value)) value = graph_.follow(value, EdgeType::internal, v8::kValueEdge);
  holder.holds_function = value != kNoNode && graph_.node_types[value] == NodeType::closure;
  if (root != nullptr && root->kind == ModuleRoot::Kind::binding) {
    holder.name = root->name;
    holder.kind = Holder::Kind::exported;
  } else if (type == EdgeType::context) {
    holder.kind = Holder::Kind::variable;
    for (const PathStep& step : before) {
      if (graph_.node_types[step.index] == NodeType::closure) holder.closure = step.index;
    }
  } else if (type != EdgeType::property) {
    return std::nullopt;
  } else if (!before.empty() && before.back().edge == nodejs::kExports && holder.homes.empty()) {
    holder.kind = Holder::Kind::exported;
  } else if (before.size() == 1 ||
             (!before.empty() && v8::is_among(before.back().edge, v8::kGlobalEdges))) {
    holder.kind = Holder::Kind::global;
    holder.homes.clear();
    return holder;
  }
  holder.has_class = holder.kind == Holder::Kind::field && !holder.homes.empty();
  for (std::size_t at = before.size(); at-- > 0 && holder.homes.empty();)
    holder.homes = scripts_of(before[at].index);
  return holder;
}

bool ClueFinder::stays_within_entry(EdgeIndex edge) const {
  const NodeIndex target = graph_.edge_targets[edge];
  const NodeType type = graph_.node_types[target];
  return graph_.edge_types[edge] != EdgeType::weak && type != NodeType::code &&
         type != NodeType::object_shape && graph_.edge_text(edge) != v8::kPrototypeEdge &&
         modules_.root(target) == nullptr && !v8::is_native_context(graph_.name(target));
}

// Functions that pile up along with the entries, and those that an entry refers to directly.
void ClueFinder::find_callbacks(std::span<const PathStep> steps, std::size_t fewest,
                                Clues& clues) const {
  std::vector<std::pair<NodeIndex, int>> pending;
  std::unordered_set<NodeIndex> seen;
  std::unordered_set<std::uint32_t> locations;
  const auto reach = [&](NodeIndex node, int depth) {
    if (seen.insert(node).second) pending.emplace_back(node, depth);
  };
  // The entry is among the first steps, and what it was named for is the last.
  for (const PathStep& step : steps.first(std::min(steps.size(), kStepsNearEntry)))
    reach(step.index, 0);
  reach(steps.back().index, 0);
  for (std::size_t next = 0; next < std::min(pending.size(), kMostVisited); ++next) {
    const auto [node, depth] = pending[next];
    const std::uint32_t location = heap_.node_locations(task_)[node];
    if (graph_.node_types[node] == NodeType::closure && location != 0) {
      const bool piles_up = closure_counts_[location - 1] >= fewest;
      const ModuleFile* file = modules_.file_of(node);
      if ((piles_up || depth <= 1) && file != nullptr && !file->is_runtime &&
          clues.callbacks.size() < kMostCallbacks && locations.insert(location).second) {
        const Location& at = graph_.locations[location - 1];
        clues.callbacks.push_back(
            {script_of(graph_, node), {at.line, at.column}, piles_up ? depth : depth + 2});
      }
      if (!piles_up) continue;
    }
    // A collection's own entries are many, and alike.
    if (depth == kDeepestCallback || graph_.edges(node).size() > kMostEdgesOfNode) continue;
    for (const EdgeIndex edge : graph_.edges(node)) {
      // To the program, a bound function is the function.
      const int step = static_cast<int>(graph_.edge_text(edge) != v8::kBoundFunctionEdge);
      if (stays_within_entry(edge)) reach(graph_.edge_targets[edge], depth + step);
    }
  }
}

void ClueFinder::find_stack(const Leak& leak, Clues& clues) const {
  for (const std::uint64_t id : leak.example_ids) {
    for (const NodeIndex node : heap_.id_index(task_).find(id)) {
      const auto record = traces_by_id_.find(graph_.trace_node_ids[node]);
      if (record == traces_by_id_.end() || record->first == 0) continue;
      for (const TraceNode* frame = record->second; clues.stack.size() < kMostFrames;
           frame = &graph_.trace_nodes[frame->parent]) {
        const Location& at = graph_.trace_functions[frame->function].location;
        const auto script = scripts_by_id_.find(at.script_id);
        if (at.line != 0 && at.column != 0 && script != scripts_by_id_.end())
          clues.stack.push_back(
              {script->second, {at.line - 1, at.column - 1}, static_cast<int>(clues.stack.size())});
        if (frame == &graph_.trace_nodes[frame->parent]) break;
      }
      if (!clues.stack.empty()) return;
    }
  }
}

void ClueFinder::find_names(NodeIndex node, Clues& clues) const {
  std::string_view name = graph_.name(node);
  if (name.starts_with(v8::kDetachedPrefix)) name.remove_prefix(v8::kDetachedPrefix.size());
  const NodeType type = graph_.node_types[node];
  if (type != NodeType::object && type != NodeType::native) return;
  if (name.starts_with('<')) {
    clues.tag = name.substr(1, name.find_first_of(" >") - 1);
  } else if (name == v8::kPlainObject) {
    for (const EdgeIndex edge : graph_.edges(node)) {
      if (graph_.edge_types[edge] == EdgeType::property && clues.keys.size() < kMostKeys &&
          graph_.edge_text(edge) != v8::kPrototypeEdge) {
        clues.keys.push_back(graph_.edge_text(edge));
      }
    }
  } else if (!v8::is_among(name, kCommonClasses) && js::leading_word(name) == name &&
             !name.empty()) {
    clues.classes.push_back(name);
  }
}

// An EventEmitter keeps listeners under the event's name. Node's EventTarget has a Map of them, in
// whose table each key comes just before its value.
std::string_view ClueFinder::event_on(std::span<const PathStep> steps) const {
  std::string_view event;
  for (std::size_t at = 1; at < steps.size(); ++at) {
    const EdgeIndex edge = steps[at].edge_index;
    if (steps[at - 1].edge == nodejs::kListeners) event = graph_.edge_text(edge);
    if (at < 2 || steps[at - 2].edge != nodejs::kTargetListeners ||
        edge == graph_.first_edges[steps[at - 1].index])
      continue;
    const NodeIndex key = graph_.edge_targets[EdgeIndex{raw(edge) - 1}];
    if (graph_.node_types[key] == NodeType::string) event = graph_.name(key);
  }
  return event;
}

}  // namespace heapsnap::sites
