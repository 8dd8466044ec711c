#include "sources/sites/site_search.hpp"

#include <algorithm>
#include <limits>

#include "engines/module_names.hpp"
#include "sources/js/expressions.hpp"
#include "sources/sites/candidates.hpp"
#include "sources/sites/holder_usages.hpp"
#include "sources/sites/registrations.hpp"

namespace heapsnap::sites {
namespace {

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
constexpr int kNearHome = 10;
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
  return use == Use::creates ? "creates" : kUses;
}

// Each importer calls it by a name of its own.
bool is_whole_export(const Holder& holder) {
  return holder.name == nodejs::kExports || holder.name == "default";
}

class SiteSearch {
 public:
  SiteSearch(const Clues& clues, const Heap& heap, ProgramSources& sources, Task& task)
      : clues_(clues), heap_(heap), sources_(sources), task_(task) {}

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
      if (best_ < kAdds + kNearHome && may_guess()) offer_writes(holder, -kStep, Use::extends);
    }
    if (!clues_.event.empty() && best_ < kAdds && may_guess()) offer_listeners();
    const bool is_unsure = best_ < kAdds || (writers_.empty() && !has_registration_);
    if ((is_unsure && may_guess()) || !stack_.empty()) {
      offer_constructions();
      offer_literals();
    }
    for (const auto& [frame, function] : stack_)
      offer({frame.script, function->head, kTouches - kOnStack + kAtHome, "allocates"});
    for (const NodeIndex script : sources_.scripts()) {
      if (candidates_.empty() && may_guess() && is_own(script)) sources_.require(script);
    }
    const auto best = std::ranges::max_element(candidates_, {}, &Candidate::score);
    return {best_sites(candidates_, sources_),
            std::string(best != candidates_.end() ? best->event : ""), sources_.take_note()};
  }

 private:
  // The right line is most likely in a script that is missing, and weaker clues would mislead.
  bool may_guess() const { return !sources_.has_note(); }

  bool is_own(NodeIndex script) const {
    return sources_.is_programs(script) && sources_.package(script).empty();
  }
  const js::Tokens& tokens_of(NodeIndex script) { return sources_.file(script)->tokens(); }

  const js::Scope* function_of(const Callback& callback) {
    const ScriptFile* file = sources_.require(callback.script);
    return file != nullptr ? file->function_at(callback.position) : nullptr;
  }

  void offer(Candidate candidate) {
    const ScriptFile& file = *sources_.file(candidate.script);
    if (is_own(candidate.script)) candidate.score += kOwnCode;
    const js::Scope& function = file.scopes().function_around(candidate.token);
    // A script's top level runs only once.
    if (function.outer == nullptr) candidate.score -= kStep;
    const auto frame = std::ranges::find(stack_, &function, &Frame::function);
    if (frame != stack_.end()) candidate.score += kOnStack - frame->place.depth;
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

  bool shares_package(NodeIndex script, const Holder& holder) const {
    if (holder.homes.empty()) return is_own(script);
    return std::ranges::any_of(holder.homes, [&](NodeIndex home) {
      return sources_.is_programs(home) && sources_.package(home) == sources_.package(script);
    });
  }

  bool is_near(NodeIndex script, const Holder& holder) const {
    return is_own(script) || shares_package(script, holder);
  }

  void offer_writes(const Holder& cut, int bonus, Use least = Use::none) {
    for (const auto& [script, usage, is_home] : find_holder_usages(cut, heap_, sources_, task_)) {
      if (usage.use < least || (!is_home && usage.use < Use::assigns)) continue;
      const ScriptFile& file = *sources_.file(script);
      const int abroad = is_near(script, cut) ? kNearHome : -kAtHome;
      int score = score_of(usage.use) + bonus + (is_home ? kAtHome : abroad);
      if (names_instance(file.tokens(), usage.token)) score += kNamesInstance;
      offer({script, usage.token, score, verb_of(usage.use)});
      if (usage.use < Use::extends) continue;
      const js::Scope& writer = file.scopes().function_around(usage.token);
      writers_.push_back(file.tokens()[file.scopes().name_of(writer)]);
    }
  }

  // Where the collection is a library's or the runtime's, the line to change is the call that fills
  // it, on the nearest field or variable that is not that library's.
  void offer_callers() {
    const Holder* cut = clues_.cuts.empty() ? nullptr : clues_.cuts.data();
    const bool is_own_cut =
        cut != nullptr && std::ranges::any_of(cut->homes, [&](auto home) { return is_own(home); });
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
    for (const auto& [script, usage, is_home] :
         find_holder_usages(holder, heap_, sources_, task_)) {
      if (usage.use < Use::changes) continue;
      const js::Tokens& tokens = tokens_of(script);
      const bool is_method = !usage.method.empty();
      // Calling the function that happens to hold it says nothing.
      if (!is_nearest_outside && usage.use == Use::changes && !is_method) continue;
      const auto call = is_method ? registration_by(tokens, usage.token + 2) : std::nullopt;
      if (call && is_other_event(call->event)) continue;
      const bool is_writer = is_method && std::ranges::count(writers_, usage.method) != 0;
      int score = kCallsHolder - distance;
      if (is_writer) score += kStep;
      if (!is_writer && usage.use < Use::extends) score -= kNearHome;
      // With a write in the same code, this is only the way there.
      if (!is_nearest_outside && !writers_.empty()) score -= kAtHome;
      if (!is_home && !is_near(script, holder)) score -= kAtHome;
      if (names_instance(tokens, usage.token)) score += kNamesInstance;
      offer({script, usage.token, score, verb_of(is_writer ? Use::adds : usage.use)});
    }
  }

  bool is_other_event(std::string_view event) const {
    return !event.empty() && !clues_.event.empty() && event != clues_.event;
  }

  void offer_registration(NodeIndex script, const Registration& call, int score) {
    if (!call.event.empty() && !clues_.event.empty())
      score += is_other_event(call.event) ? -kAtHome : kNamesInstance;
    const std::string_view callee = tokens_of(script)[call.callee];
    const bool listens = call.is_known && callee != "set" && callee != "put";
    offer({script, call.callee, score, "passes a callback to", listens ? call.event : ""});
  }

  void offer_registrations(const Callback& callback) {
    const js::Scope* function = function_of(callback);
    if (function == nullptr) return;
    const ScriptFile& file = *sources_.file(callback.script);
    if (file.scopes().class_or_self(function) != function ||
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
      if (file == nullptr || !file->has_text(text)) continue;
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

  struct Frame {
    Callback place;
    const js::Scope* function;
  };

  const Clues& clues_;
  const Heap& heap_;
  ProgramSources& sources_;
  Task& task_;
  std::vector<Frame> stack_;
  std::vector<std::string_view> writers_;  // the names of the functions that add to a cut
  std::vector<Candidate> candidates_;
  int best_ = 0;
  bool has_registration_ = false;
  int listener_depth_ = std::numeric_limits<int>::max();
};

}  // namespace

FoundSites find_sites(const Clues& clues, const Heap& heap, ProgramSources& sources, Task& task) {
  return SiteSearch(clues, heap, sources, task).run();
}

}  // namespace heapsnap::sites
