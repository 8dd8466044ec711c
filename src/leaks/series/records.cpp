#include "leaks/series/records.hpp"

#include <algorithm>
#include <filesystem>
#include <system_error>

#include <nlohmann/json.hpp>

#include "heapsnap/error.hpp"
#include "io/text_file.hpp"

namespace heapsnap::leaks {
namespace {

using RecordJson = nlohmann::ordered_json;

// No machine has this much, and sums of such sizes would overflow.
constexpr std::uint64_t kImpossibleSize = std::uint64_t{1} << 56;

std::uint64_t process_size_in(RecordJson& content) {
  RecordJson& memory = content["memory"];
  if (!memory.is_object() || content["shares_process"] == true) return 0;
  const auto figure = [&](const char* key) {
    return memory[key].is_null() ? 0 : memory[key].get<std::uint64_t>();
  };
  const std::uint64_t size = figure("uss") != 0 ? figure("uss") : figure("rss");
  return size == 0 || std::max(size, figure("swap")) >= kImpossibleSize ? 0 : size + figure("swap");
}

std::optional<CaptureRecord> parse_record(const std::string& text) try {
  RecordJson content = RecordJson::parse(text);
  if (content.at("format") != "heapsnap-record" || content.at("version") != 1) return {};
  CaptureRecord record{content.at("time").get<std::string>(), {}, process_size_in(content), {}};
  if (!content["pid"].is_null()) record.pid = content["pid"].get<std::uint64_t>();
  for (const RecordJson& each : content["left_out"]) {
    const auto text_of = [&](const char* key) { return each.at(key).get<std::string>(); };
    record.left_out.push_back({text_of("kind"), text_of("name"), text_of("reason")});
  }
  return record;
} catch (const RecordJson::exception&) {
  return {};
}

CaptureRecord read_record(const std::string& path, std::vector<std::string>& warnings) try {
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return {};
  const std::optional<CaptureRecord> record = parse_record(read_text_file(path));
  if (!record) warnings.push_back(path + ": not a valid capture record of version 1");
  return record.value_or(CaptureRecord{});
} catch (const InputError& error) {
  warnings.emplace_back(error.what());
  return {};
}

}  // namespace

std::vector<CaptureRecord> read_records(const Series& series, std::vector<std::string>& warnings) {
  std::vector<CaptureRecord> records;
  records.reserve(series.size());
  for (const SeriesEntry& entry : series.entries()) {
    records.push_back(read_record(entry.name + ".json", warnings));
  }
  return records;
}

std::vector<std::uint64_t> process_sizes_of(std::span<const CaptureRecord> records) {
  std::vector<std::uint64_t> sizes;
  for (const CaptureRecord& record : records) {
    if (record.process_size == 0 || record.pid != records.front().pid) return {};
    sizes.push_back(record.process_size);
  }
  return sizes;
}

void add_left_out(std::vector<LeftOut>& all, std::span<const LeftOut> more) {
  for (const LeftOut& thread : more) {
    if (std::ranges::find(all, thread.name, &LeftOut::name) == all.end()) all.push_back(thread);
  }
}

}  // namespace heapsnap::leaks
