// The C API: what several snapshots answer together.
#include <memory>
#include <span>
#include <utility>

#include "c/c_boundary.hpp"
#include "heapsnap/diff.hpp"
#include "heapsnap/leaks.hpp"
#include "heapsnap/series.hpp"

namespace c_api = heapsnap::c_api;

struct heapsnap_diff : c_api::Rows<heapsnap_class_diff> {
  heapsnap_match matched_by = HEAPSNAP_MATCH_AUTO;
  int64_t total_size_delta = 0;
};

struct heapsnap_leaks : c_api::Rows<heapsnap_leak> {
  heapsnap_verdict verdict = HEAPSNAP_VERDICT_UNDECIDED;
};

namespace heapsnap::c_api {
namespace {

std::optional<MatchBy> chosen_match(heapsnap_match match_by) {
  switch (match_by) {
    case HEAPSNAP_MATCH_AUTO: return std::nullopt;
    case HEAPSNAP_MATCH_ID: return MatchBy::id;
    case HEAPSNAP_MATCH_CLASS: return MatchBy::class_name;
    default: throw UsageError("`match_by` cannot be " + std::to_string(match_by));
  }
}

heapsnap_verdict verdict_code(Verdict verdict) {
  switch (verdict) {
    case Verdict::leak: return HEAPSNAP_VERDICT_LEAK;
    case Verdict::no_leak: return HEAPSNAP_VERDICT_NO_LEAK;
    case Verdict::undecided: break;
  }
  return HEAPSNAP_VERDICT_UNDECIDED;
}

std::unique_ptr<heapsnap_diff> rows_of(const Diff& changes) {
  auto result = std::make_unique<heapsnap_diff>();
  result->matched_by =
      changes.matched_by() == MatchBy::id ? HEAPSNAP_MATCH_ID : HEAPSNAP_MATCH_CLASS;
  result->total_size_delta = changes.total_size_delta();
  for (const ClassDiff& row : changes.classes()) {
    result->rows.push_back({.name = result->storage.keep(row.name),
                            .location = result->storage.keep(row.location, row.script_name),
                            .new_count = row.new_count,
                            .deleted_count = row.deleted_count,
                            .alloc_size = row.alloc_size,
                            .freed_size = row.freed_size,
                            .delta = row.delta(),
                            .size_delta = row.size_delta()});
  }
  return result;
}

std::unique_ptr<heapsnap_leaks> rows_of(const LeakReport& findings) {
  auto result = std::make_unique<heapsnap_leaks>();
  Storage& storage = result->storage;
  result->verdict = verdict_code(findings.verdict);
  for (const Leak& leak : findings.leaks) {
    std::vector<heapsnap_text> cuts;
    cuts.reserve(leak.cuts.size());
    for (const LeakCut& cut : leak.cuts) cuts.push_back(storage.keep(cut.reference));
    result->rows.push_back({.fingerprint = storage.keep(leak.fingerprint),
                            .class_name = storage.keep(leak.class_name),
                            .location = storage.keep(leak.location, leak.script_name),
                            .evidence = storage.keep(to_string(leak.evidence)),
                            .reason = storage.keep(leak.reason),
                            .path = storage.keep(leak.path),
                            .cuts = storage.keep(std::move(cuts)),
                            .cut_count = leak.cuts.size(),
                            .growth_count = leak.growth_count,
                            .growth_size = leak.growth_size,
                            .count_per_round = leak.count_per_round,
                            .size_per_round = leak.size_per_round});
  }
  return result;
}

}  // namespace
}  // namespace heapsnap::c_api

heapsnap_status heapsnap_snapshot_diff(const heapsnap_snapshot* before,
                                       const heapsnap_snapshot* after, heapsnap_match match_by,
                                       heapsnap_diff** result, heapsnap_error** error) {
  return c_api::produce(result, error, [&] {
    return c_api::rows_of(heapsnap::diff(c_api::required(before, "before")->value,
                                         c_api::required(after, "after")->value,
                                         c_api::chosen_match(match_by)));
  });
}

heapsnap_match heapsnap_diff_matched_by(const heapsnap_diff* diff) {
  return diff == nullptr ? HEAPSNAP_MATCH_AUTO : diff->matched_by;
}

int64_t heapsnap_diff_total_size_delta(const heapsnap_diff* diff) {
  return diff == nullptr ? 0 : diff->total_size_delta;
}

size_t heapsnap_diff_count(const heapsnap_diff* diff) { return c_api::row_count(diff); }

const heapsnap_class_diff* heapsnap_diff_at(const heapsnap_diff* diff, size_t position) {
  return c_api::row_at(diff, position);
}

void heapsnap_diff_free(heapsnap_diff* diff) { delete diff; }

heapsnap_status heapsnap_find_leaks(heapsnap_snapshot* const* snapshots, size_t count,
                                    heapsnap_leaks** result, heapsnap_error** error) {
  return c_api::produce(result, error, [&] {
    c_api::required(snapshots, "snapshots");
    const auto load = [&](size_t position) { return c_api::unwrap(snapshots[position]); };
    return c_api::rows_of(heapsnap::find_leaks(count, load));
  });
}

heapsnap_status heapsnap_find_leaks_in_files(const char* const* paths, size_t count,
                                             const heapsnap_options* options,
                                             heapsnap_leaks** result, heapsnap_error** error) {
  return c_api::produce(result, error, [&] {
    heapsnap::Series series({}, c_api::unwrap(options));
    for (const char* path : std::span(c_api::required(paths, "paths"), count)) {
      series.add(c_api::required(path, "path"));
    }
    return c_api::rows_of(heapsnap::find_leaks(series));
  });
}

heapsnap_verdict heapsnap_leaks_verdict(const heapsnap_leaks* leaks) {
  return leaks == nullptr ? HEAPSNAP_VERDICT_UNDECIDED : leaks->verdict;
}

size_t heapsnap_leaks_count(const heapsnap_leaks* leaks) { return c_api::row_count(leaks); }

const heapsnap_leak* heapsnap_leaks_at(const heapsnap_leaks* leaks, size_t position) {
  return c_api::row_at(leaks, position);
}

void heapsnap_leaks_free(heapsnap_leaks* leaks) { delete leaks; }
