#include "commands/explorer/command_queries.hpp"

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "commands/command.hpp"
#include "commands/request.hpp"
#include "heapsnap/error.hpp"

namespace heapsnap::commands::explorer {
namespace {

// A command is given this, and a number, for a file's name.
constexpr std::string_view kOpenSnapshot = "open snapshot ";

std::string name_of_open(std::size_t number) {
  return std::string(kOpenSnapshot) + std::to_string(number);
}

// The parameters by which a command that only reads snapshots takes them.
std::vector<const Parameter*> snapshot_parameters(const Command& command, const Json& request) {
  std::vector<const Parameter*> files;
  for (const Parameter& parameter : command.parameters) {
    if (parameter.kind != Kind::input && parameter.kind != Kind::output) continue;
    const bool is_snapshot = parameter.kind == Kind::input && parameter.is_positional;
    if (request.contains(parameter.name) || (parameter.least != 0 && !is_snapshot))
      throw UsageError("the explorer opens no files, so it has no " + parameter.label());
    if (is_snapshot) files.push_back(&parameter);
  }
  if (files.empty()) throw UsageError("this command is not about the snapshots that are open");
  return files;
}

Json run_command(const Session& session, const Query& query) {
  const Command& command = command_named(query.text(query.has("command") ? "command" : "kind"));
  Json request = query.json();
  for (const char* key : {"kind", "snapshot", "base", "count"}) request.erase(key);
  if (query.has("count")) request["top"] = query["count"];
  const std::vector<const Parameter*> files = snapshot_parameters(command, request);
  for (const Parameter* file : files) {
    Json& names = request[std::string(file->name)];
    if (file->most == 1) {
      const bool is_base = query.has("base") && file != files.back();
      if (query.has("base") || file == files.front())
        names = name_of_open(query.number(is_base ? "base" : "snapshot"));
    } else if (query.has("base")) {
      names = {name_of_open(query.number("base")), name_of_open(query.number("snapshot"))};
    } else if (query.has("snapshot")) {
      names = name_of_open(query.number("snapshot"));
    } else {
      for (std::size_t at = 0; at < session.size(); ++at) names.push_back(name_of_open(at));
    }
  }
  request["command"] = command.name;
  request["want"] = "json";

  Host host;
  host.open_snapshot = [&](const std::string& name) {
    if (!name.starts_with(kOpenSnapshot)) throw UsageError("the explorer opens no files");
    return session.open(std::stoul(name.substr(kOpenSnapshot.size())))->snapshot;
  };
  const Reply reply = answer_request(std::move(request), std::move(host));
  Json result = Json::parse(reply.json);
  result["row_counts"] = Json::parse(reply.row_counts);
  return result;
}

}  // namespace

Json command_result(const Session& session, const Query& query) {
  const auto run = [&] { return run_command(session, query); };
  if (!query.has("snapshot")) return run();
  return *session.open(query.number("snapshot"))->results.get(report::json_text(query.json()), run);
}

}  // namespace heapsnap::commands::explorer
