#include <array>
#include <memory>
#include <new>
#include <stdexcept>
#include <string>

#include <gmock/gmock.h>

#include "heapsnap/heapsnap.h"
#include "support/test_heap.hpp"

namespace heapsnap::test {
namespace {

template <class T>
using CHandle = std::unique_ptr<T, void (*)(T*)>;

// The result of a call that must succeed.
template <class T, class Function, class... Arguments>
CHandle<T> c_result(void (*release)(T*), Function function, Arguments... arguments) {
  T* result = nullptr;
  heapsnap_error* error = nullptr;
  if (function(arguments..., &result, &error) != HEAPSNAP_OK) {
    throw std::logic_error(
        heapsnap_error_message(CHandle<heapsnap_error>(error, heapsnap_error_free).get()));
  }
  return {result, release};
}

// The status of a call that must fail, and so clear its result and give a message.
template <class T, class Function, class... Arguments>
heapsnap_status c_failure(Function function, Arguments... arguments) {
  heapsnap_error* error = nullptr;
  T* result = reinterpret_cast<T*>(&error);
  const heapsnap_status status = function(arguments..., &result, &error);
  EXPECT_EQ(result, nullptr);
  EXPECT_STRNE(heapsnap_error_message(error), "");
  heapsnap_error_free(error);
  return status;
}

std::string c_text(heapsnap_text text) {
  EXPECT_EQ(text.data[text.size], '\0');
  return {text.data, text.size};
}

CHandle<heapsnap_snapshot> c_feed(const std::string& bytes,
                                  const heapsnap_options* options = nullptr) {
  const auto parser = c_result(heapsnap_parser_free, heapsnap_parser_new, options);
  for (const char& byte : bytes) heapsnap_parser_feed(parser.get(), &byte, 1, nullptr);
  return c_result(heapsnap_snapshot_free, heapsnap_parser_finish, parser.get());
}

heapsnap_status c_feed_failure(const std::string& bytes) {
  const auto parser = c_result(heapsnap_parser_free, heapsnap_parser_new, nullptr);
  heapsnap_parser_feed(parser.get(), bytes.data(), bytes.size(), nullptr);
  return c_failure<heapsnap_snapshot>(heapsnap_parser_finish, parser.get());
}

constexpr std::uint64_t kOver4GiB = std::uint64_t{5} << 30;

// global.cache holds `count` entries of 10 bytes. The global's index is 1, and the cache's is 2.
TestHeap c_cache_heap(int count) {
  TestHeap heap;
  const NodeIndex cache = heap.member(heap.global(), "cache", "Cache", kOver4GiB);
  heap[cache].location = Location{.script_id = 7, .line = 8, .column = 9};
  for (int i = 0; i < count; ++i) heap.member(cache, "entry" + std::to_string(i), "Entry", 10);
  return heap;
}

TEST(CApi, SummaryOutlivesItsSnapshot) {
  auto snapshot = c_feed(c_cache_heap(3).json());
  EXPECT_EQ(heapsnap_snapshot_node_count(snapshot.get()), 6U);
  EXPECT_EQ(heapsnap_snapshot_edge_count(snapshot.get()), 5U);
  const auto summary =
      c_result(heapsnap_summary_free, heapsnap_snapshot_summary, snapshot.get(), "CACHE");
  snapshot.reset();

  EXPECT_EQ(heapsnap_summary_total_size(summary.get()), kOver4GiB + 30);
  ASSERT_EQ(heapsnap_summary_count(summary.get()), 1U);
  const heapsnap_class_summary& row = *heapsnap_summary_at(summary.get(), 0);
  EXPECT_EQ(c_text(row.name), "Cache");
  EXPECT_EQ(row.count, 1U);
  EXPECT_EQ(row.distance, 2);
  EXPECT_EQ(row.shallow_size, kOver4GiB);
  EXPECT_EQ(row.retained_size, kOver4GiB + 30);
  EXPECT_THAT(row.location, testing::FieldsAre(testing::_, 7U, 8U, 9U, true));
  EXPECT_EQ(heapsnap_summary_at(summary.get(), 1), nullptr);
}

TEST(CApi, GivesNodesByIdIndexAndClass) {
  TestHeap heap = c_cache_heap(2);
  heap[NodeIndex{4}].size = 25;
  const NodeIndex orphan = heap.object("Orphan");
  const auto snapshot = c_feed(heap.json());

  const auto entries =
      c_result(heapsnap_instances_free, heapsnap_snapshot_instances, snapshot.get(), "Entry");
  ASSERT_EQ(heapsnap_instances_count(entries.get()), 2U);
  EXPECT_EQ(heapsnap_instances_indexes(entries.get())[0], 4U);

  const auto node = c_result(heapsnap_node_free, heapsnap_snapshot_node_at, snapshot.get(), 4U);
  EXPECT_EQ(node->id, heap[NodeIndex{4}].id);
  EXPECT_EQ(node->dominator_index, 2U);
  EXPECT_EQ(c_text(node->type), "object");
  EXPECT_EQ(c_text(node->class_name), "Entry");
  EXPECT_EQ(node->retained_size, 25U);
  EXPECT_EQ(node->distance, 3);
  EXPECT_FALSE(node->location.is_known);

  const auto lost =
      c_result(heapsnap_node_free, heapsnap_snapshot_node, snapshot.get(), heap[orphan].id);
  EXPECT_EQ(lost->index, raw(orphan));
  EXPECT_EQ(lost->distance, HEAPSNAP_UNREACHABLE);
}

TEST(CApi, KeepsZeroBytesInText) {
  TestHeap heap;
  heap.member(heap.global(), "odd", "a-b");
  std::string json = heap.json();
  json.replace(json.find("a-b"), 3, R"(a\u0000b)");
  const auto node = c_result(heapsnap_node_free, heapsnap_snapshot_node_at, c_feed(json).get(), 2U);
  EXPECT_EQ(c_text(node->name), std::string("a\0b", 3));
}

TEST(CApi, GivesPathsToANodeAndToAClass) {
  const auto snapshot = c_feed(c_cache_heap(3).json());
  const auto paths = c_result(heapsnap_paths_free, heapsnap_snapshot_why, snapshot.get(), 4U, 0U);
  ASSERT_EQ(heapsnap_paths_count(paths.get()), 1U);
  const heapsnap_path& path = *heapsnap_paths_at(paths.get(), 0);
  ASSERT_EQ(path.step_count, 3U);
  EXPECT_EQ(c_text(path.steps[1]->edge), "cache");
  EXPECT_EQ(c_text(path.steps[1]->edge_type), "property");
  EXPECT_EQ(c_text(path.steps[2]->name), "Entry");
  EXPECT_EQ(path.steps[2]->index, 4U);

  const auto merged =
      c_result(heapsnap_paths_free, heapsnap_snapshot_why_class, snapshot.get(), "Entry", 0U);
  std::uint64_t held_size = 0;
  for (std::size_t i = 0; i < heapsnap_paths_count(merged.get()); ++i) {
    held_size += heapsnap_paths_at(merged.get(), i)->shallow_size;
  }
  EXPECT_EQ(held_size, 30U);
}

TEST(CApi, ComparesSnapshots) {
  const auto before = c_feed(c_cache_heap(5).json());
  const auto after = c_feed(c_cache_heap(2).json());
  for (const heapsnap_match match : {HEAPSNAP_MATCH_ID, HEAPSNAP_MATCH_CLASS}) {
    const auto changes =
        c_result(heapsnap_diff_free, heapsnap_snapshot_diff, before.get(), after.get(), match);
    EXPECT_EQ(heapsnap_diff_matched_by(changes.get()), match);
    EXPECT_EQ(heapsnap_diff_total_size_delta(changes.get()), -30);
    ASSERT_EQ(heapsnap_diff_count(changes.get()), 1U);
    const heapsnap_class_diff& row = *heapsnap_diff_at(changes.get(), 0);
    EXPECT_EQ(c_text(row.name), "Entry");
    EXPECT_THAT(row, testing::FieldsAre(testing::_, testing::_, 0U, 3U, 0U, 30U, -3, -30));
  }
  EXPECT_EQ(c_failure<heapsnap_diff>(heapsnap_snapshot_diff, before.get(), after.get(), 3),
            HEAPSNAP_ERROR_USAGE);
}

TEST(CApi, FindsTheSamplesLeakInFilesAndInSnapshots) {
  const std::array names{sample_path(1), sample_path(2), sample_path(3)};
  const std::array paths{names[0].c_str(), names[1].c_str(), names[2].c_str()};
  const auto leaks =
      c_result(heapsnap_leaks_free, heapsnap_find_leaks_in_files, paths.data(), 3U, nullptr);
  EXPECT_EQ(heapsnap_leaks_verdict(leaks.get()), HEAPSNAP_VERDICT_LEAK);
  ASSERT_EQ(heapsnap_leaks_count(leaks.get()), 1U);
  const heapsnap_leak& leak = *heapsnap_leaks_at(leaks.get(), 0);
  EXPECT_EQ(c_text(leak.class_name), "Session");
  EXPECT_EQ(leak.growth_count, 1000);
  EXPECT_THAT(c_text(leak.path->text), testing::HasSubstr("lobby.sessions"));
  ASSERT_EQ(leak.cut_count, 1U);
  EXPECT_EQ(c_text(leak.cuts[0]), "Room.sessions");

  const auto steady = c_feed(c_cache_heap(3).json());
  const std::array same{steady.get(), steady.get(), steady.get()};
  const auto none = c_result(heapsnap_leaks_free, heapsnap_find_leaks, same.data(), 3U);
  EXPECT_EQ(heapsnap_leaks_verdict(none.get()), HEAPSNAP_VERDICT_NO_LEAK);
  EXPECT_EQ(c_failure<heapsnap_leaks>(heapsnap_find_leaks, same.data(), 0U), HEAPSNAP_ERROR_USAGE);
}

TEST(CApi, SaysWhatIsWrongWithAnInput) {
  TestHeap heap = c_cache_heap(1);
  EXPECT_EQ(c_failure<heapsnap_snapshot>(heapsnap_load, "no such file", nullptr),
            HEAPSNAP_ERROR_UNREADABLE);
  EXPECT_EQ(c_feed_failure(""), HEAPSNAP_ERROR_EMPTY);
  EXPECT_EQ(c_feed_failure("Dear reader"), HEAPSNAP_ERROR_UNRECOGNIZED);
  EXPECT_EQ(c_feed_failure(heap.json().substr(0, heap.json().size() - 5)),
            HEAPSNAP_ERROR_TRUNCATED);
  heap.link(TestHeap::kRoot, "nowhere", NodeIndex{99});
  EXPECT_EQ(c_feed_failure(heap.json()), HEAPSNAP_ERROR_MALFORMED);
}

TEST(CApi, SalvagesOnRequest) {
  const std::string json = c_cache_heap(1).json();
  const auto options = c_result(heapsnap_options_free, heapsnap_options_new);
  heapsnap_options_set_salvage(options.get(), true);
  const auto snapshot = c_feed(json.substr(0, json.size() - 5), options.get());
  EXPECT_TRUE(heapsnap_snapshot_is_partial(snapshot.get()));
  EXPECT_NE(heapsnap_snapshot_warning(snapshot.get(), 0), nullptr);
  EXPECT_EQ(heapsnap_snapshot_warning(snapshot.get(), 99), nullptr);
}

TEST(CApi, RefusesWhatIsMissingOrNull) {
  const auto owner = c_feed(c_cache_heap(1).json());
  const heapsnap_snapshot* snapshot = owner.get();
  EXPECT_THAT((std::array{
                  c_failure<heapsnap_node>(heapsnap_snapshot_node, snapshot, 1000U),
                  c_failure<heapsnap_node>(heapsnap_snapshot_node_at, snapshot, 4U),
                  c_failure<heapsnap_paths>(heapsnap_snapshot_why, snapshot, UINT32_MAX, 0U),
                  c_failure<heapsnap_instances>(heapsnap_snapshot_instances, snapshot, "Entyr"),
              }),
              testing::Each(HEAPSNAP_ERROR_NOT_FOUND));
  EXPECT_THAT((std::array{
                  c_failure<heapsnap_snapshot>(heapsnap_load, nullptr, nullptr),
                  c_failure<heapsnap_snapshot>(heapsnap_parser_finish, nullptr),
                  c_failure<heapsnap_summary>(heapsnap_snapshot_summary, nullptr, nullptr),
                  c_failure<heapsnap_paths>(heapsnap_snapshot_why_class, snapshot, nullptr, 0U),
                  c_failure<heapsnap_diff>(heapsnap_snapshot_diff, snapshot, nullptr, 0),
                  c_failure<heapsnap_leaks>(heapsnap_find_leaks, nullptr, 3U),
                  c_failure<heapsnap_leaks>(heapsnap_find_leaks_in_files, nullptr, 3U, nullptr),
                  heapsnap_snapshot_summary(snapshot, nullptr, nullptr, nullptr),
                  heapsnap_parser_feed(nullptr, "", 0, nullptr),
              }),
              testing::Each(HEAPSNAP_ERROR_USAGE));
  EXPECT_EQ(heapsnap_summary_count(nullptr), 0U);
  EXPECT_EQ(heapsnap_leaks_at(nullptr, 0), nullptr);
}

TEST(CApi, TurnsACallbacksRefusalOrExceptionIntoAStatus) {
  const auto status_with = [](auto act) {
    const auto options = c_result(heapsnap_options_free, heapsnap_options_new);
    const auto callback = [](void* context, const char*, std::uint64_t, std::uint64_t) {
      return (*static_cast<decltype(act)*>(context))();
    };
    heapsnap_options_set_threads(options.get(), 1);
    heapsnap_options_set_progress(options.get(), callback, &act);
    return c_failure<heapsnap_snapshot>(heapsnap_load, sample_path(1).c_str(), options.get());
  };
  EXPECT_EQ(status_with([] { return false; }), HEAPSNAP_ERROR_CANCELLED);
  EXPECT_EQ(status_with([]() -> bool { throw std::bad_alloc(); }), HEAPSNAP_ERROR_NO_MEMORY);
  EXPECT_EQ(status_with([]() -> bool { throw 1; }), HEAPSNAP_ERROR_OTHER);
}

TEST(CApi, RunsAnyCommand) {
  const auto workspace = c_result(heapsnap_workspace_free, heapsnap_workspace_new, 1U << 30);
  const std::string request = R"({"command": "leaks", "files": [")" + sample_path(1) + "\", \"" +
                              sample_path(2) + "\", \"" + sample_path(3) + "\"]}";
  const auto reply =
      c_result(heapsnap_reply_free, heapsnap_request, workspace.get(), request.c_str(), nullptr);
  EXPECT_EQ(reply->exit_status, 1);
  EXPECT_THAT(c_text(reply->json), testing::HasSubstr(R"("Session")"));
  EXPECT_THAT(c_text(reply->text), testing::HasSubstr("Room.sessions"));
  for (const char* bad : {"", "[]", R"({"command": "sumary"})", R"({"command": "summary"})",
                          R"({"command": "summary", "file": 1})"}) {
    EXPECT_EQ(c_failure<heapsnap_reply>(heapsnap_request, nullptr, bad, nullptr),
              HEAPSNAP_ERROR_USAGE)
        << bad;
  }
}

TEST(CApi, HasTheVersionOfItsHeaders) {
  EXPECT_EQ(heapsnap_version(), std::to_string(HEAPSNAP_VERSION_MAJOR) + "." +
                                    std::to_string(HEAPSNAP_VERSION_MINOR) + "." +
                                    std::to_string(HEAPSNAP_VERSION_PATCH));
}

}  // namespace
}  // namespace heapsnap::test
