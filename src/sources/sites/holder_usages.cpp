#include "sources/sites/holder_usages.hpp"

#include <algorithm>
#include <utility>

#include "engines/module_names.hpp"
#include "engines/v8_names.hpp"
#include "sources/heap_scopes.hpp"

namespace heapsnap::sites {
namespace {

class HolderSearch {
 public:
  HolderSearch(const Holder& holder, const Heap& heap, ProgramSources& sources, Task& task)
      : holder_(holder), heap_(heap), graph_(heap.graph()), sources_(sources), task_(task) {}

  std::vector<HolderUsage> run() && {
    const auto is_programs = [&](NodeIndex script) { return sources_.is_programs(script); };
    bool is_settled = !holder_.homes.empty() && std::ranges::none_of(holder_.homes, is_programs);
    for (const NodeIndex home : holder_.homes) {
      // With its own script gone, a namesake elsewhere would be a wrong line.
      is_settled |= sources_.require(home) != nullptr ? search(home, true) : is_programs(home);
    }
    const bool is_local =
        holder_.name.starts_with('#') ||
        (holder_.kind == Holder::Kind::variable && !heap_.modules(task_).root(holder_.source));
    if (is_settled || is_local) return std::move(found_);
    for (const NodeIndex script : sources_.scripts()) {
      if (std::ranges::count(holder_.homes, script) == 0) search(script, false);
    }
    return std::move(found_);
  }

 private:
  // Says whether the script adds to it.
  bool search(NodeIndex script, bool is_home) {
    const ScriptFile* file = sources_.file(script);
    if (file == nullptr || !file->has_text(js::leading_word(holder_.name))) return false;
    const bool is_symbol = v8::symbol_description(holder_.name).has_value();
    bool adds = false;
    for (const Usage& usage : find_usages(*file, mentions_in(*file, is_home), is_symbol)) {
      // A call of what is no function is a namesake's.
      if (usage.use == Use::changes && usage.method.empty() && !holder_.holds_function) continue;
      adds |= usage.use >= Use::extends;
      if (!is_in_other_class(*file, usage.token, is_home))
        found_.push_back({script, usage, is_home});
    }
    return adds;
  }

  std::vector<TokenIndex> mentions_in(const ScriptFile& file, bool is_home) const {
    if (is_home && holder_.kind == Holder::Kind::variable)
      return find_variable(file, holder_.name, declaration_in(file));
    std::vector<TokenIndex> found = find_property(file, holder_.name);
    // Globals, and what a module exports, are also known as top-level variables of that name.
    if (holder_.kind != Holder::Kind::field)
      std::ranges::copy(find_top_level(file, holder_.name), std::back_inserter(found));
    return found;
  }

  const js::Scope* code_of(NodeIndex node, const ScriptFile& file) const {
    const Location* at = node == kNoNode ? nullptr : location_of(heap_, node, task_);
    return at != nullptr ? file.function_at({at->line, at->column}) : nullptr;
  }

  // A minified script has many variables of one name, so the heap's scope says which is meant.
  TokenIndex declaration_in(const ScriptFile& file) const {
    const js::Scopes& scopes = file.scopes();
    if (const js::Scope* function = code_of(holder_.closure, file)) {
      const NodeIndex wanted =
          graph_.follow(holder_.source, EdgeType::internal, v8::kScopeInfoEdge);
      for (const auto& [info, scope] : match_scopes(graph_, holder_.closure, *function, scopes)) {
        if (info == wanted && scope->declarations.contains(holder_.name))
          return scope->declarations.at(holder_.name);
      }
    }
    // Otherwise it is the outermost one that a function captures.
    TokenIndex outermost = js::kNoToken;
    const auto extent = [&](TokenIndex declaration) {
      const js::Scope& scope = scopes.around(declaration);
      return scope.last - scope.first;
    };
    for (TokenIndex token = 0; token < file.tokens().size(); ++token) {
      if (file.tokens()[token] != holder_.name || scopes.declaration(token) != token) continue;
      if (!scopes.is_captured(token)) continue;
      if (outermost == js::kNoToken || extent(token) > extent(outermost)) outermost = token;
    }
    return outermost;
  }

  // In a script with several classes, `this.name` is the field only within the right one.
  bool is_in_other_class(const ScriptFile& file, TokenIndex at, bool is_home) const {
    if (!holder_.has_class || (file.tokens()[at - 2] != "this" && !holder_.name.starts_with('#')))
      return false;
    const js::Scope* scope = &file.scopes().around(at);
    while (scope != nullptr && scope->kind != js::Scope::Kind::class_body) scope = scope->outer;
    if (scope == nullptr || !is_home) return scope != nullptr;
    std::vector<NodeIndex> constructors = constructors_of(graph_, holder_.source);
    constructors.push_back(holder_.source);
    return std::ranges::none_of(constructors, [&](NodeIndex constructor) {
      const js::Scope* function = code_of(constructor, file);
      return function != nullptr && file.scopes().class_or_self(function) == scope;
    });
  }

  const Holder& holder_;
  const Heap& heap_;
  const Graph& graph_;
  ProgramSources& sources_;
  Task& task_;
  std::vector<HolderUsage> found_;
};

}  // namespace

std::vector<HolderUsage> find_holder_usages(const Holder& holder, const Heap& heap,
                                            ProgramSources& sources, Task& task) {
  return HolderSearch(holder, heap, sources, task).run();
}

}  // namespace heapsnap::sites
