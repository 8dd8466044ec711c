#include "report/leak_text.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "report/call_fields.hpp"
#include "report/class_fields.hpp"
#include "report/format.hpp"
#include "report/grid.hpp"
#include "report/inert_text.hpp"
#include "report/site_text.hpp"

namespace heapsnap::report {
namespace {

constexpr std::size_t kLongestClass = 80;
constexpr std::size_t kLongestPart = 400;  // of what the program named or held
constexpr std::size_t kShownFrames = 5;
constexpr std::size_t kShownExamples = 3;

std::vector<Json> part_of(const Json& list, const Window& window) {
  std::vector<Json> items;
  for (const std::size_t position : window.of(list.size())) items.push_back(list[position]);
  return items;
}

std::string text_at(const Json& result, const char* key, std::size_t limit = std::string::npos) {
  return printable(result.at(key).get_ref<const std::string&>(), limit);
}

std::string leak_source(const Json& leak) {
  if (leak.at("location").is_null()) return "";
  Location location;
  shape_of(Tag<Location>{}).read_figures(&location, leak.at("location"));
  return format_source(location, leak.at("script_name").get<std::string>());
}

std::string cuts_text(const Json& leak) {
  if (const std::string why = leak.at("no_cut_reason"); !why.empty()) return "none: " + why;
  std::string cuts = joined(leak.at("cuts"), " and ", cut_text);
  if (leak.at("freed_size").is_null()) return cuts;
  return cuts + ", which frees " + format_size(leak.at("freed_size")) + " in " +
         counted(leak.at("freed_count"), "node");
}

std::string excuse_text(const Json& leak) {
  const std::string thread = text_at(leak, "thread");
  return leak_headline(leak) + (thread.empty() ? "" : " in " + thread) + ": " +
         text_at(leak, "reason") + "\n    " + text_at(leak, "path");
}

// Such as ": +2 MB in findings, -3 kB ignored".
std::string account_text(const Json& account) {
  std::string text;
  for (const auto& [key, words] :
       {std::pair("leaks", " in findings"), std::pair("ignored", " ignored"),
        std::pair("engine", " the engine's own"), std::pair("unexplained", " unexplained")}) {
    if (account.at(key) == 0) continue;
    text += (text.empty() ? ": " : ", ") + format_growth(account.at(key)) + words;
  }
  return text;
}

std::string thread_text(const Json& thread) {
  const Json& account = thread.at("account");
  const std::string start = text_at(thread, "name") + ": ";
  const std::string snapshots = counted(thread.at("snapshot_count"), "snapshot");
  if (thread.at("verdict") == "undecided") return start + "no verdict from " + snapshots + ".";
  return start + (thread.at("verdict") == "leak" ? "leaks" : "no leak") + " in " + snapshots +
         ". The heap changed by " + format_growth(account.at("growth")) + account_text(account) +
         ".";
}

std::string threads_headline(const Json& report) {
  const Json& threads = report.at("threads");
  const auto count_of = [&](const Json& verdict) {
    return static_cast<double>(std::ranges::count_if(
        threads, [&](const Json& thread) { return thread.at("verdict") == verdict; }));
  };
  const std::string all = counted(static_cast<double>(threads.size()), "thread");
  if (report.at("verdict") == "undecided") {
    return "No verdict on " + all + ", which needs three whole snapshots or more.";
  }
  const auto found = static_cast<double>(report.at("leaks").size());
  const auto affected = static_cast<std::size_t>(count_of(report.at("verdict")));
  return (report.at("verdict") == "leak" ? counted(found, "leak") : "No leak") + " in " +
         (affected == threads.size() ? "" : std::to_string(affected) + " of ") + all + ".";
}

}  // namespace

std::string cut_text(const Json& cut) {
  const Json& count = cut.at("count");
  return text_at(cut, "reference", kLongestPart) +
         (count > 1 ? " (" + counted(count, "reference") + ")" : "");
}

std::string leak_headline(const Json& leak) {
  const std::string start = text_at(leak, "class", kLongestClass) + ": ";
  if (leak.at("evidence") == "suspect") {
    return start + counted(leak.at("growth_count"), "object") + ", " +
           format_size(leak.at("growth_size"));
  }
  const std::string objects =
      leak.at("growth_count") > 0 ? "+" + counted(leak.at("count_per_round"), "object") + ", " : "";
  return start + objects + format_growth(leak.at("size_per_round")) +
         (leak.at("evidence") == "growth" ? "" : " a round");
}

std::string leak_text(const Json& leak) {
  std::string text = leak_headline(leak);
  const auto add = [&](std::string label, const std::string& value) {
    constexpr std::size_t kLabelWidth = 12;
    label.resize(kLabelWidth, ' ');
    if (!value.empty()) text += "\n  " + label + printable(value);
  };
  add("thread", leak.at("thread"));
  add("evidence", text_at(leak, "evidence") + ": " + text_at(leak, "reason"));
  if (const Json& sizes = leak.at("sizes"); sizes.size() > 2) {
    add("growth", joined(part_of(sizes, {.skip = 1}), ", ", format_growth));
  }
  add("path", leak.at("path"));
  for (const Json& path : leak.at("other_paths")) add("also", path);
  add("event", text_at(leak, "event", kLongestPart));
  add("owner", leak.at("owner"));
  add("cut", cuts_text(leak));
  for (const auto& [label, value] : site_rows(leak)) add(label, value);
  add("defined at", leak_source(leak));
  add("allocated", joined(part_of(leak.at("allocation_stack"), {.top = kShownFrames}), " < ",
                          [](const Json& frame) { return frame_label(frame_from(frame)); }));
  add("examples", joined(part_of(leak.at("example_ids"), {.top = kShownExamples}), " ",
                         [](const Json& id) { return "@" + id.dump(); }));
  for (const Json& sample : leak.at("samples"))
    add("sample", printable(sample.get<std::string>(), kLongestPart));
  add("fingerprint", leak.at("fingerprint"));
  return text;
}

std::string verdict_headline(const Json& report) {
  if (!report.at("threads").empty()) return threads_headline(report);
  const auto found = static_cast<double>(report.at("leaks").size());
  const std::size_t snapshots = report.at("names").size();
  const std::string undecided = ". A verdict needs three or more.";
  if (snapshots == 1) return counted(found, "suspect") + " in 1 snapshot" + undecided;
  if (snapshots == 2) return counted(found, "holder") + " grew between 2 snapshots" + undecided;
  if (report.at("verdict") == "undecided") return "No verdict, as a snapshot is incomplete.";
  return (found == 0 ? "No leak" : counted(found, "leak")) + " in " + std::to_string(snapshots) +
         " snapshots.";
}

std::vector<std::string> verdict_notes(const Json& report) {
  std::vector<std::string> notes;
  for (const Json& thread : report.at("threads")) notes.push_back(thread_text(thread));
  if (const Json& sizes = report.at("total_sizes"); notes.empty() && sizes.size() > 1) {
    const Json& account = report.at("account");
    notes.push_back("The heap went from " + format_size(sizes.front()) + " to " +
                    format_size(sizes.back()) + (account.is_null() ? "" : account_text(account)) +
                    ".");
  }
  if (const Json& left_out = report.at("left_out"); !left_out.empty()) {
    const auto describe = [](const Json& thread) {
      return text_at(thread, "name") + " (" + text_at(thread, "reason") + ")";
    };
    notes.push_back("Not captured, and so not checked: " + joined(left_out, ", ", describe) + ".");
  }
  if (report.at("matched_by") != "id") {
    notes.emplace_back("The snapshots' ids are unrelated, so holders were matched by structure.");
  }
  if (const Json& outside = report.at("outside_size_per_round"); outside != 0) {
    notes.push_back(
        "The process grew by " + format_size(outside) +
        " a round outside the JavaScript heap: look at native add-ons and the allocator.");
  }
  return notes;
}

std::string verdict_text(const Json& report, const Window& window) {
  std::string text = verdict_headline(report);
  for (const std::string& note : verdict_notes(report)) text += "\n" + note;
  const Json& leaks = report.at("leaks");
  for (const std::size_t position : window.of(leaks.size())) {
    text += "\n\n" + std::to_string(position + 1) + ". " + leak_text(leaks[position]);
  }
  if (const std::size_t more = window.left_out(leaks.size())) text += "\n\n" + and_more(more);
  const Json& ignored = report.at("ignored");
  if (!ignored.empty()) text += "\n\nIgnored:";
  for (const Json& leak : part_of(ignored, window)) text += "\n  " + excuse_text(leak);
  if (const std::size_t more = window.left_out(ignored.size())) text += "\n  " + and_more(more);
  return text;
}

Outcomes verdict_outcomes(const Json& report) {
  using enum Outcome::Status;
  const auto name = [](const Json& leak) {
    const std::string thread = text_at(leak, "thread");
    return (thread.empty() ? "" : thread + ": ") + text_at(leak, "class", kLongestClass) + " " +
           text_at(leak, "fingerprint");
  };
  Outcomes outcomes{"leaks", verdict_headline(report)};
  const Json& verdict = report.at("verdict");
  if (verdict != "leak") {
    outcomes.cases.push_back(
        {"no leak", verdict == "no leak" ? passed : skipped, outcomes.summary});
  }
  for (const std::string& note : verdict_notes(report)) outcomes.summary += " " + note;
  for (const Json& leak : report.at("leaks")) {
    outcomes.cases.push_back(
        {name(leak), verdict == "leak" ? failed : skipped, leak_headline(leak), leak_text(leak)});
    locate(outcomes.cases.back(), leak);
  }
  for (const Json& leak : report.at("ignored")) {
    outcomes.cases.push_back({name(leak), skipped, excuse_text(leak)});
  }
  return outcomes;
}

}  // namespace heapsnap::report
