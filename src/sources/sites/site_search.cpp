#include "sources/sites/site_search.hpp"

#include <algorithm>
#include <limits>
#include <set>
#include <tuple>

#include "engines/module_names.hpp"
#include "sources/heap_scopes.hpp"
#include "sources/sites/code_patterns.hpp"

namespace heapsnap::sites {
namespace {

constexpr std::size_t kMostSites = 3;

// What a line does. Only the order of the sums matters.
constexpr int kKeepsCallback = 78;
constexpr int kCallsHolder = 66;
constexpr int kAdds = 60;
constexpr int kTakesCallback = 50;
constexpr int kConstructs = 45;
constexpr int kDefinesCallback = 38;
constexpr int kTouches = 25;
// What speaks for it.
constexpr int kOnStack = 50;
constexpr int kAtHome = 20;
constexpr int kOwnCode = 12;
constexpr int kNamesInstance = 8;
constexpr int kStep = 4;

int score_of(Use use) {
  switch (use) {
    case Use::adds: return kAdds;
    case Use::extends: return kAdds - kStep;
    // It may only replace an entry.
    case Use::stores: return kAdds - kNamesInstance - 1;
    case Use::changes:
    case Use::assigns: return kTouches + 2 * kStep;
    case Use::passes: return kTouches;
    default: return kTouches - 2 * kStep;
  }
}

std::string_view verb_of(Use use) {
  if (use >= Use::extends) return "adds to";
  if (use == Use::assigns) return "sets";
  return use == Use::creates ? "creates" : "uses";
}

// Each importer calls it by a name of its own.
bool is_whole_export(const Holder& holder) {
  return holder.name == nodejs::kExports || holder.name == "default";
}

struct Candidate {
  NodeIndex script;
  TokenIndex token;
  int score;
  std::string_view verb;
  std::string_view event{};
};

class SiteSearch {
 public:
  SiteSearch(const Clues& clues, const Heap& heap, ProgramSources& sources, Task& task)
      : clues_(clues), heap_(heap), graph_(heap.graph()), sources_(sources), task_(task) {}

  FoundSites run() && {
    for (const Callback& frame : clues_.stack) {
      if (const js::Scope* function = function_of(frame)) stack_.push_back({frame, function});
    }
    for (const Holder& cut : clues_.cuts)
      offer_writes(cut, &cut == clues_.cuts.data() ? 0 : -kAtHome);
    offer_callers();
    for (const Callback& callback : clues_.callbacks) {
      // Those below a listener that is known by its event are only what it keeps.
      if (callback.depth <= listener_depth_) offer_registrations(callback);
    }
    if (clues_.are_modules) offer_reloads();
    // A cut that nothing adds to may only hold the collection that grows.
    for (const Holder& holder : clues_.below) {
      if (best_ < kAdds + kAtHome / 2 && note_.empty()) offer_writes(holder, -kStep, Use::extends);
    }
    if (!clues_.event.empty() && best_ < kAdds && note_.empty()) offer_listeners();
    const bool is_unsure = best_ < kAdds || (writers_.empty() && !has_registration_);
    if ((is_unsure && note_.empty()) || !stack_.empty()) {
      offer_constructions();
      offer_literals();
    }
    for (const auto& [frame, function] : stack_)
      offer({frame.script, function->head, kTouches - kOnStack + kAtHome, "allocates"});
    for (const NodeIndex script : sources_.scripts()) {
      if (candidates_.empty() && note_.empty() && sources_.package(script).empty()) require(script);
    }
    return choose();
  }

 private:
  // For a script that the clues name, whose absence is worth a note.
  const ScriptFile* require(NodeIndex script) {
    const ScriptFile* file = sources_.file(script);
    if (file == nullptr && sources_.is_programs(script) && note_.empty())
      note_ = sources_.why_missing(script);
    return file;
  }

  const js::Scope* function_of(const Callback& callback) {
    const ScriptFile* file = require(callback.script);
    return file != nullptr ? file->function_at(callback.position) : nullptr;
  }

  void offer(Candidate candidate) {
    const ScriptFile& file = *sources_.file(candidate.script);
    if (sources_.package(candidate.script).empty()) candidate.score += kOwnCode;
    const js::Scope& function = file.scopes().function_around(candidate.token);
    // A script's top level runs only once.
    if (function.outer == nullptr) candidate.score -= kStep;
    const auto frame = std::ranges::find(stack_, &function, &Frame::second);
    if (frame != stack_.end()) candidate.score += kOnStack - frame->first.depth;
    best_ = std::max(best_, candidate.score);
    candidates_.push_back(candidate);
  }

  // Whether the statement at a token mentions the class or the keys of what piles up.
  bool names_instance(const js::Tokens& tokens, TokenIndex at) const {
    constexpr TokenIndex kFarthest = 200;
    std::size_t keys = 0;
    for (const TokenIndex last = std::min(tokens.expression_end(at), at + kFarthest); at <= last;
         ++at) {
      if (std::ranges::count(clues_.classes, tokens[at]) != 0) return true;
      keys += static_cast<std::size_t>(std::ranges::count(clues_.keys, tokens[at]));
    }
    return keys != 0 && keys >= clues_.keys.size();
  }

  // A minified script has many variables of one name, so the heap's scope says which is meant.
  std::vector<TokenIndex> find_variable_of(const Holder& holder, const ScriptFile& file) const {
    const js::Scopes& scopes = file.scopes();
    const std::uint32_t location =
        holder.closure == kNoNode ? 0 : heap_.node_locations(task_)[holder.closure];
    const Location at = location == 0 ? Location{} : graph_.locations[location - 1];
    if (const js::Scope* function =
            location == 0 ? nullptr : file.function_at({at.line, at.column})) {
      const NodeIndex wanted = graph_.follow(holder.source, EdgeType::internal, v8::kScopeInfoEdge);
      for (const auto& [info, scope] : match_scopes(graph_, holder.closure, *function, scopes)) {
        if (info == wanted && scope->declarations.contains(holder.name))
          return find_variable(file, holder.name, scope->declarations.at(holder.name));
      }
    }
    // Otherwise it is the outermost one that a function captures.
    TokenIndex outermost = js::kNoToken;
    const auto extent = [&](TokenIndex declaration) {
      const js::Scope& scope = scopes.around(declaration);
      return scope.last - scope.first;
    };
    for (TokenIndex token = 0; token < file.tokens().size(); ++token) {
      if (file.tokens()[token] != holder.name || scopes.declaration(token) != token) continue;
      if (!scopes.is_captured(token)) continue;
      if (outermost == js::kNoToken || extent(token) > extent(outermost)) outermost = token;
    }
    return find_variable(file, holder.name, outermost);
  }

  std::vector<TokenIndex> find_holder(const Holder& holder, NodeIndex script,
                                      const ScriptFile& file) const {
    const bool is_home = std::ranges::count(holder.homes, script) != 0;
    if (is_home && holder.kind == Holder::Kind::variable) return find_variable_of(holder, file);
    std::vector<TokenIndex> found = find_property(file, holder.name);
    // Globals, and what a module exports, are also known as top-level variables of that name.
    if (holder.kind != Holder::Kind::field) {
      const js::Tokens& tokens = file.tokens();
      for (TokenIndex at = 0; at < tokens.size(); ++at) {
        if (tokens[at] == holder.name && file.scopes().is_variable(at) &&
            (file.scopes().declaration(at) == js::kNoToken ||
             file.scopes().function_around(file.scopes().declaration(at)).outer == nullptr)) {
          found.push_back(at);
        }
      }
    }
    return found;
  }

  // Calls `visit` with each use of a holder: in the scripts that declare it, and if that does not
  // settle the matter, in all that can see it.
  template <class Visit>
  void for_each_usage(const Holder& holder, const Visit& visit) {
    const auto search = [&](NodeIndex script, const ScriptFile* file, bool is_home) {
      bool has_added = false;
      if (file == nullptr ||
          file->text().all().find(js::leading_word(holder.name)) == std::string_view::npos)
        return false;
      for (const Usage& usage :
           find_usages(*file, find_holder(holder, script, *file), is_symbol_name(holder.name))) {
        // A call of what is no function is a namesake's.
        if (usage.use == Use::changes && usage.method.empty() && !holder.holds_function) continue;
        has_added |= usage.use >= Use::extends;
        visit(script, *file, usage, is_home);
      }
      return has_added;
    };
    bool is_settled = !holder.homes.empty() &&
                      std::ranges::none_of(
                          holder.homes, [&](NodeIndex home) { return sources_.is_programs(home); });
    for (const NodeIndex home : holder.homes) {
      const ScriptFile* file = require(home);
      // With its own script gone, a namesake elsewhere would be a wrong line.
      is_settled |= search(home, file, true) || (file == nullptr && sources_.is_programs(home));
    }
    const bool is_local =
        holder.kind == Holder::Kind::variable && !heap_.modules(task_).root(holder.source);
    if (is_settled || is_local || holder.name.starts_with('#')) return;
    for (const NodeIndex script : sources_.scripts()) {
      if (std::ranges::count(holder.homes, script) == 0)
        search(script, sources_.file(script), false);
    }
  }

  bool shares_package(NodeIndex script, const Holder& holder) const {
    if (holder.homes.empty()) return sources_.package(script).empty();
    return std::ranges::any_of(holder.homes, [&](NodeIndex home) {
      return sources_.is_programs(home) && sources_.package(home) == sources_.package(script);
    });
  }

  // In a script with several classes, `this.name` is the field only within the right one.
  bool is_in_other_class(const ScriptFile& file, TokenIndex at, const Holder& holder,
                         bool is_home) const {
    if (!holder.has_class || (file.tokens()[at - 2] != "this" && !holder.name.starts_with('#')))
      return false;
    const js::Scope* scope = &file.scopes().around(at);
    while (scope != nullptr && scope->kind != js::Scope::Kind::class_body) scope = scope->outer;
    if (scope == nullptr || !is_home) return scope != nullptr;
    std::vector<NodeIndex> constructors = constructors_of(graph_, holder.source);
    constructors.push_back(holder.source);
    return std::ranges::none_of(constructors, [&](NodeIndex constructor) {
      const std::uint32_t location = heap_.node_locations(task_)[constructor];
      if (location == 0) return false;
      const js::Scope* function = file.function_at(
          {graph_.locations[location - 1].line, graph_.locations[location - 1].column});
      return function != nullptr && &file.scopes().class_or_self(*function) == scope;
    });
  }

  void offer_writes(const Holder& cut, int bonus, Use least = Use::none) {
    for_each_usage(
        cut, [&](NodeIndex script, const ScriptFile& file, const Usage& usage, bool is_home) {
          if (is_in_other_class(file, usage.token, cut, is_home)) return;
          if (usage.use < least || (!is_home && usage.use < Use::assigns)) return;
          int score = score_of(usage.use) + bonus;
          score += is_home                                                           ? kAtHome
                   : shares_package(script, cut) || sources_.package(script).empty() ? kAtHome / 2
                                                                                     : -kAtHome;
          if (names_instance(file.tokens(), usage.token)) score += kNamesInstance;
          offer({script, usage.token, score, verb_of(usage.use)});
          if (usage.use >= Use::extends)
            writers_.push_back(
                file.tokens()[file.scopes().name_of(file.scopes().function_around(usage.token))]);
        });
  }

  // Where the collection is a library's or the runtime's, the line to change is the call that fills
  // it, on the nearest field or variable that is not that library's.
  void offer_callers() {
    const Holder* cut = clues_.cuts.empty() ? nullptr : clues_.cuts.data();
    const bool is_own_cut = cut != nullptr && std::ranges::any_of(cut->homes, [&](NodeIndex home) {
                              return sources_.is_programs(home) && sources_.package(home).empty();
                            });
    const auto is_outside = [&](const Holder& holder) {
      return !is_own_cut && !is_whole_export(holder) &&
             (holder.homes.empty() || std::ranges::any_of(holder.homes, [&](NodeIndex home) {
                return sources_.is_programs(home) &&
                       (cut == nullptr || !shares_package(home, *cut));
              }));
    };
    const auto outside = std::ranges::find_if(clues_.above, is_outside);
    for (const Holder& holder : clues_.above) {
      const bool is_nearest_outside = outside != clues_.above.end() && &holder == &*outside;
      if (!is_nearest_outside && (&holder != clues_.above.data() || is_whole_export(holder)))
        continue;
      offer_callers_of(holder, static_cast<int>(&holder - clues_.above.data()), is_nearest_outside);
    }
  }

  void offer_callers_of(const Holder& holder, int distance, bool is_nearest_outside) {
    for_each_usage(
        holder, [&](NodeIndex script, const ScriptFile& file, const Usage& usage, bool is_home) {
          if (usage.use < Use::changes || is_in_other_class(file, usage.token, holder, is_home))
            return;
          // Calling the function that happens to hold it says nothing.
          if (!is_nearest_outside && usage.use == Use::changes && usage.method.empty()) return;
          const bool is_writer =
              !usage.method.empty() && std::ranges::count(writers_, usage.method) != 0;
          int score = kCallsHolder - distance +
                      (is_writer                   ? kStep
                       : usage.use >= Use::extends ? 0
                                                   : -kAtHome / 2);
          // With a write in the same code, this is only the way there.
          if (!is_nearest_outside && !writers_.empty()) score -= kAtHome;
          if (!is_home && !shares_package(script, holder) && !sources_.package(script).empty())
            score -= kAtHome;
          if (names_instance(file.tokens(), usage.token)) score += kNamesInstance;
          const auto call =
              usage.method.empty() ? std::nullopt : registration_by(file.tokens(), usage.token + 2);
          if (call && is_other_event(call->event)) return;
          offer({script, usage.token, score, is_writer ? "adds to" : verb_of(usage.use)});
        });
  }

  bool is_other_event(std::string_view event) const {
    return !event.empty() && !clues_.event.empty() && event != clues_.event;
  }

  void offer_registration(NodeIndex script, const Registration& call, int score) {
    if (!call.event.empty() && !clues_.event.empty())
      score += is_other_event(call.event) ? -kAtHome : kNamesInstance;
    const std::string_view callee = sources_.file(script)->tokens()[call.callee];
    const bool listens = call.is_known && callee != "set" && callee != "put";
    offer({script, call.callee, score, "passes a callback to", listens ? call.event : ""});
  }

  void offer_registrations(const Callback& callback) {
    const js::Scope* function = function_of(callback);
    if (function == nullptr) return;
    const ScriptFile& file = *sources_.file(callback.script);
    if (&file.scopes().class_or_self(*function) != function ||
        function->kind != js::Scope::Kind::function)
      return;
    const int depth = kStep * callback.depth;
    for (const Registration& call : find_registrations(file, *function)) {
      offer_registration(callback.script, call,
                         (call.is_known ? kKeepsCallback : kTakesCallback) - depth);
      has_registration_ |= call.is_known;
      if (!call.event.empty() && call.event == clues_.event) listener_depth_ = callback.depth;
    }
    offer({callback.script, function->head, kDefinesCallback - depth, "defines the callback"});
  }

  // Calls `visit` with each token of the program that is this word, or this string.
  template <class Visit>
  void for_each_mention(std::string_view text, const Visit& visit) {
    for (const NodeIndex script : sources_.scripts()) {
      const ScriptFile* file = sources_.file(script);
      if (file == nullptr || file->text().all().find(text) == std::string_view::npos) continue;
      const js::Tokens& tokens = file->tokens();
      for (TokenIndex at = 0; at < tokens.size(); ++at) {
        if (tokens[at] == text || string_text(tokens, at) == text) visit(script, tokens, at);
      }
    }
  }

  void offer_listeners() {
    for_each_mention(clues_.event, [&](NodeIndex script, const js::Tokens& tokens, TokenIndex at) {
      const std::optional<Registration> call = registration_by(tokens, at - 2);
      if (call && call->is_known && call->event == clues_.event)
        offer_registration(script, *call, kDefinesCallback);
    });
  }

  void offer_reloads() {
    for_each_mention("cache", [&](NodeIndex script, const js::Tokens& tokens, TokenIndex at) {
      if (tokens[at - 2] == "require" && tokens[at - 3] == "delete")
        offer({script, at, kAdds, "drops a module from the"});
    });
  }

  void offer_constructions() {
    for (const std::string_view name : clues_.classes) {
      for_each_mention(name, [&](NodeIndex script, const js::Tokens& tokens, TokenIndex at) {
        if (tokens[chain_start(tokens, at) - 1] == "new" && tokens[at + 1] != ".")
          offer({script, at, kConstructs, "creates the"});
      });
    }
    for (const std::string_view name : clues_.makers) {
      for_each_mention(name, [&](NodeIndex script, const js::Tokens& tokens, TokenIndex at) {
        // One module is loaded once, however often it is imported.
        const bool is_fixed = name == "import" && tokens.partner(at + 1) == at + 3 &&
                              tokens.kind(at + 2) == js::TokenKind::string;
        if (registration_by(tokens, at) && !is_fixed)
          offer({script, at, kDefinesCallback, "calls"});
      });
    }
    if (clues_.tag.empty()) return;
    for_each_mention(clues_.tag, [&](NodeIndex script, const js::Tokens& tokens, TokenIndex at) {
      if (tokens[at - 2] == "createElement") offer({script, at - 2, kDefinesCallback, "calls"});
    });
  }

  // Object literals with all the keys of what piles up. One key is too common to tell.
  void offer_literals() {
    if (clues_.keys.size() < 2) return;
    const std::string_view longest = std::ranges::max(clues_.keys, {}, &std::string_view::size);
    for_each_mention(longest, [&](NodeIndex script, const js::Tokens& tokens, TokenIndex at) {
      if (is_literal_with(*sources_.file(script), at, clues_.keys))
        offer({script, tokens.parent(at), kConstructs, "creates the object"});
    });
  }

  Site site_of(const Candidate& candidate) {
    Site site = sources_.site_at(candidate.script, candidate.token);
    site.reason = candidate.verb;
    const ScriptFile& file = *sources_.file(candidate.script);
    if (file.tokens().kind(candidate.token) == js::TokenKind::word &&
        file.scopes().placed_at(candidate.token) == nullptr)
      site.reason.append(" ").append(sources_.original_word(candidate.script, candidate.token));
    return site;
  }

  FoundSites choose() {
    std::ranges::stable_sort(candidates_, std::greater{}, &Candidate::score);
    // A line that is far less likely than the best would only mislead.
    std::erase_if(candidates_, [&](const Candidate& each) { return 5 * each.score < 3 * best_; });
    // One line that merely uses a name stands for all such.
    std::set<std::string_view> used;
    std::erase_if(candidates_, [&](const Candidate& each) {
      return each.verb == verb_of(Use::changes) &&
             !used.insert(sources_.file(each.script)->tokens()[each.token]).second;
    });
    // The program's own line is what its author can change, so it is never crowded out.
    const auto own = std::ranges::find_if(
        candidates_, [&](const Candidate& each) { return sources_.package(each.script).empty(); });
    if (own != candidates_.end() && own - candidates_.begin() >= std::ptrdiff_t{kMostSites})
      std::rotate(candidates_.begin() + kMostSites - 1, own, own + 1);

    FoundSites found{
        {}, candidates_.empty() ? "" : std::string(candidates_[0].event), std::move(note_)};
    for (const Candidate& candidate : candidates_) {
      Site site = site_of(candidate);
      const auto is_same = [&](const Site& other) {
        return std::tie(other.file, other.line, other.text) ==
               std::tie(site.file, site.line, site.text);
      };
      if (std::ranges::none_of(found.sites, is_same)) found.sites.push_back(std::move(site));
      if (found.sites.size() == kMostSites) break;
    }
    return found;
  }

  using Frame = std::pair<Callback, const js::Scope*>;

  const Clues& clues_;
  const Heap& heap_;
  const Graph& graph_;
  ProgramSources& sources_;
  Task& task_;
  std::vector<Frame> stack_;
  std::vector<std::string_view> writers_;  // the names of the functions that add to a cut
  std::vector<Candidate> candidates_;
  int best_ = 0;
  bool has_registration_ = false;
  int listener_depth_ = std::numeric_limits<int>::max();
  std::string note_;
};

}  // namespace

FoundSites find_sites(const Clues& clues, const Heap& heap, ProgramSources& sources, Task& task) {
  return SiteSearch(clues, heap, sources, task).run();
}

}  // namespace heapsnap::sites
