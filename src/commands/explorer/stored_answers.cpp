#include "commands/explorer/stored_answers.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "commands/explorer/answers.hpp"
#include "commands/explorer/lists.hpp"
#include "heapsnap/error.hpp"

namespace heapsnap::commands::explorer {
namespace {

// The room for all that lies below the tables of classes.
constexpr std::size_t kDetailBytes = 3'000'000;
// Deeper rows get no details, or a long linked list would be walked for each of them.
constexpr Distance kFarthestObject = 200;
// Shared among the snapshots' tables, once they are many.
constexpr std::size_t kClassRows = 5000;
constexpr std::size_t kClassesPerRow = 20;
// Of each kind of answer that walks much of a heap, or is large.
constexpr std::size_t kCostlyAnswers = 24;
constexpr std::size_t kTilesOfAnObject = 40;
constexpr std::size_t kWasteRows = 50;
constexpr std::size_t kAllPairsUpTo = 4;
// A finding's examples, and all that the page offers for them, come before all else.
constexpr double kEssential = -100;

// As `reportKey` in web/report-source.js.
std::string stored_key(const Query& query) {
  std::string key = query.text("kind");
  for (const char* name : {"snapshot", "base", "class", "node", "reference"})
    key += "/" + (query.has(name) ? query[name].dump() : "");
  return key + query.text("by") + query.text("owner");
}

// A list's rows as arrays, which halves their size.
Json packed(Json answer) {
  if (!answer.contains("rows") || answer["rows"].empty()) return answer;
  Json columns = Json::array();
  for (const auto& [name, value] : answer["rows"].front().items()) columns.push_back(name);
  for (Json& row : answer["rows"]) {
    Json values = Json::array();
    for (const Json& name : columns) values.push_back(std::move(row[name.get<std::string>()]));
    row = std::move(values);
  }
  answer["columns"] = std::move(columns);
  return answer;
}

Json about_node(const Json& row, const char* kind) {
  return {{"kind", kind}, {"snapshot", row.at("snapshot")}, {"node", row.at("node")}};
}

Json with_key(Json query, const char* key, Json value) {
  query[key] = std::move(value);
  return query;
}

// Follows the queries that each answer leads to, nearest first, until the room is used.
class AnswerGatherer {
 public:
  AnswerGatherer(const Session& session, std::size_t top)
      : session_(session),
        top_(top),
        classes_(std::min({top * kClassesPerRow, std::size_t{kLongestPage},
                           std::max(top, kClassRows / session.size())})) {}

  Json run() && {
    keep_views();
    for (std::size_t used = 0; !waiting_.empty() && used < kDetailBytes;) {
      const auto next = waiting_.extract(waiting_.begin());
      if (is_wanted(next.key(), Query(next.mapped())))
        used += keep(next.key(), next.mapped(), top_);
    }
    const SessionOptions& options = session_.options();
    const Json cut = {{"classes", classes_}, {"rows", top_}, {"strings", !options.hides_values}};
    return {{"cut", cut}, {"answers", std::move(answers_)}};
  }

 private:
  void keep_views() {
    const std::size_t count = session_.size();
    keep(0, {{"kind", "overview"}}, classes_);
    keep(0, {{"kind", "leaks"}}, classes_);
    for (std::size_t number = 0; number < count; ++number) {
      const double age = std::min(static_cast<double>(count - 1 - number), 3.0);
      for (const char* kind : {"heap", "classes", "treemap", "functions"})
        keep(age, {{"kind", kind}, {"snapshot", number}}, classes_);
      for (const char* by : {"file", "package"})
        keep(age, {{"kind", "owner_rows"}, {"snapshot", number}, {"by", by}}, classes_);
      if (number + 1 == count) keep(age, {{"kind", "waste"}, {"snapshot", number}}, kWasteRows);
      for (std::size_t base = 0; base < count; ++base) {
        const bool is_default = base == (number == 0 ? 1 : number - 1);
        if (base == number || (count > kAllPairsUpTo && base != 0 && !is_default)) continue;
        for (const char* kind : {"comparison", "changes"}) {
          keep(age + (base + 1 == number ? 0 : 3),
               {{"kind", kind}, {"snapshot", number}, {"base", base}}, classes_);
        }
      }
    }
  }

  bool is_wanted(double distance, const Query& query) {
    if (keys_.contains(stored_key(query))) return false;
    for (const char* name : {"snapshot", "base"}) {
      if (query.has(name) && !session_.is_open(query.number(name))) return false;
    }
    if (distance < 0) return true;
    const std::string kind = query.text("kind");
    if (kind == "object") {
      const Snapshot snapshot = session_.open(query.number("snapshot"))->snapshot;
      const Node node = snapshot.node_at(NodeIndex{query.number("node")});
      return node.distance() % kSystemDistance <= kFarthestObject;
    }
    const bool is_costly = kind == "free" || kind == "holders" || kind == "owned" ||
                           (kind == "treemap" && !query.has("tiles"));
    return !is_costly || ++costly_[kind] <= kCostlyAnswers;
  }

  // Gives the bytes that it took.
  std::size_t keep(double distance, const Json& query, std::size_t rows) {
    const std::string key = stored_key(Query(query));
    Json result;
    try {
      result = answer(session_, Query(with_key(query, "count", rows)));
      note_leads(distance, query, result);
    } catch (const UsageError& error) {  // One view that does not apply leaves the others.
      result = {{"error", error.what()}};
    }
    keys_.insert(key);
    return report::json_text(answers_.emplace_back(Json::array({key, packed(std::move(result))})))
        .size();
  }

  using Lead = std::function<void(double step, Json next)>;

  void note_leads(double distance, const Json& query, const Json& result) {
    const Lead lead = [&](double step, Json next) {
      waiting_.emplace(distance + step, std::move(next));
    };
    // What an essential answer leads to is not essential, but for the parts of an object's pane.
    const double onward = std::max(-distance, 0.0);
    lead_from_list(query, result, onward, lead);
    lead_to_examples(query, result, lead);
    if (query.at("kind") == "object") lead_from_object(query, result, onward, lead);
  }

  static void lead_from_list(const Json& query, const Json& result, double onward,
                             const Lead& lead) {
    const Json& kind = query.at("kind");
    double rank = 0;
    if (kind == "classes" || kind == "changes") {
      for (const Json& row : result.at("rows")) {
        if (row.value("is_leaf", false)) continue;
        const Json below = with_key(query, "class", row.at("class"));
        lead(rank / 20, with_key(below, "kind", kind == "classes" ? "instances" : "changed"));
        for (const char* name : {"holders", "free"})
          lead(1 + rank / 2, with_key(below, "kind", name));
        ++rank;
      }
    } else if (kind == "owner_rows") {
      for (const Json& row : result.at("rows")) {
        if (row.at("is_leaf") == true) continue;
        lead(rank++ / 5, with_key(with_key(query, "kind", "owned"), "owner", row.at("name")));
      }
    } else if (kind == "instances" || kind == "changed" || kind == "owned" || kind == "members" ||
               kind == "retainers") {
      const double step = query.contains("node") ? 4 : 1;
      for (const Json& row : result.at("rows"))
        lead(onward + step + rank++, about_node(row, "object"));
    }
  }

  static void lead_to_examples(const Json& query, const Json& result, const Lead& lead) {
    const Json& kind = query.at("kind");
    double rank = 0;
    if (kind == "leaks") {
      for (const char* list : {"leaks", "ignored"}) {
        for (const Json& leak : result.at(list)) {
          for (const Json& row : leak.at("examples"))
            lead(kEssential + rank / 2, about_node(row, "object"));
          ++rank;
        }
      }
    } else if (kind == "waste") {
      for (const Json& row : result.at("waste"))
        lead(rank++ / 10, about_node(row.at("example"), "object"));
    } else if (kind == "holders") {
      for (const Json& path : result.at("paths"))
        lead(1, about_node(with_key(query, "node", path.at("node")), "object"));
    } else if (kind == "treemap" && !query.contains("tiles")) {
      for (const Json& tile : result.at("tree").at("children")) {
        lead(1 + rank / 4, about_node(tile, "object"));
        lead(1 + rank++, about_node(tile, "treemap"));
      }
    }
  }

  void lead_from_object(const Json& query, const Json& result, double onward,
                        const Lead& lead) const {
    lead(0, about_node(query, "members"));
    if (!session_.options().hides_values && result.at("row").at("type") == "object")
      lead(1, about_node(query, "value"));
    lead(0.5, about_node(query, "free"));
    lead(2, with_key(about_node(query, "treemap"), "tiles", kTilesOfAnObject));
    Json held = about_node(query, "retainers");
    for (const Json& link : result.at("chain")) {
      lead(0, with_key(held, "first", link));
      held["node"] = link.at(0);
      lead(onward + 1, about_node(held, "object"));
    }
    lead(0, held);
  }

  const Session& session_;
  const std::size_t top_;
  const std::size_t classes_;
  Json answers_ = Json::array();  // pairs, as a large object of JSON is slow to add to
  std::set<std::string> keys_;
  std::multimap<double, Json> waiting_;
  std::map<std::string, std::size_t> costly_;
};

}  // namespace

Json stored_answers(const Session& session, std::size_t top) {
  return AnswerGatherer(session, top).run();
}

}  // namespace heapsnap::commands::explorer
