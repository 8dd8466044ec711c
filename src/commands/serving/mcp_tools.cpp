#include "commands/serving/mcp_tools.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <exception>
#include <utility>
#include <vector>

#include "commands/request.hpp"
#include "commands/serving/mcp_pages.hpp"
#include "commands/serving/rpc_loop.hpp"
#include "heapsnap/error.hpp"
#include "report/format.hpp"
#include "report/inert_text.hpp"

namespace heapsnap::commands {
namespace {

// These start programs, listen, or exist to write, though no output of theirs is required.
constexpr std::array<std::string_view, 6> kNoTools{"capture", "commands", "explore",
                                                   "mcp",     "report",   "rpc"};

bool is_tool(const Command& command) {
  return std::ranges::count(kNoTools, command.name) == 0 &&
         std::ranges::none_of(command.parameters, [](const Parameter& parameter) {
           return parameter.kind == Kind::output && parameter.least != 0;
         });
}

// Every schema takes room in an agent's context, so what FILE#N or a default covers is left out.
constexpr std::array<std::string_view, 3> kNoToolParameters{"force", "snapshot", "threads"};

std::vector<Parameter> tool_parameters(const Command& command) {
  std::vector<Parameter> parameters = command.parameters;
  std::erase_if(parameters, [](const Parameter& parameter) {
    return parameter.kind == Kind::output ||
           std::ranges::count(kNoToolParameters, parameter.name) != 0;
  });
  parameters.push_back(flag("json", ""));
  parameters.push_back(option(Kind::count, "page", "N", ""));
  return parameters;
}

// The server's instructions describe these once, for all tools.
constexpr std::array<std::string_view, 7> kSharedParameters{"file", "json", "page",       "salvage",
                                                            "skip", "top",  "source_maps"};

Json parameter_schema(const Parameter& parameter) {
  const char* type = parameter.kind == Kind::flag     ? "boolean"
                     : parameter.kind == Kind::count  ? "integer"
                     : parameter.kind == Kind::number ? "number"
                                                      : "string";
  Json schema = {{"type", type}};
  if (!parameter.choices.empty()) schema["enum"] = parameter.choices;
  if (parameter.most > 1) schema = {{"type", "array"}, {"items", schema}};
  if (std::ranges::count(kSharedParameters, parameter.name) != 0) return schema;
  // A metavar such as CLASS=N or @ID shows how to write the value.
  const bool shows_form = parameter.metavar.find_first_of("=@.") != std::string_view::npos;
  schema["description"] =
      (shows_form ? std::string(parameter.metavar) + ": " : "") + std::string(parameter.help);
  return schema;
}

Json tool_description(const Command& command) {
  Json schema = {{"type", "object"}, {"properties", Json::object()}, {"required", Json::array()}};
  for (const Parameter& parameter : tool_parameters(command)) {
    schema["properties"][std::string(parameter.name)] = parameter_schema(parameter);
    if (parameter.least != 0) schema["required"].push_back(parameter.name);
  }
  return {{"name", command.name},
          {"description", command.summary()},
          {"inputSchema", schema},
          {"annotations", {{"readOnlyHint", true}, {"openWorldHint", false}}}};
}

std::string rows_note(const Json& row_counts, const report::Window& window) {
  std::string note;
  for (const auto& [key, count] : row_counts.items()) {
    const auto total = count.get<std::size_t>();
    const std::size_t shown = window.of(total).size();
    if (shown == total) continue;
    note += key + ": " + std::to_string(shown) + " of " + std::to_string(total) + " rows.";
    if (window.left_out(total) != 0)
      note += " For the next, call again with skip=" + std::to_string(window.skip + shown) + ".";
    note += '\n';
  }
  return note;
}

std::string tool_reply(const Command& command, Json request, const Host& host) {
  // This refuses the parameters that write.
  const std::vector<Parameter> parameters = tool_parameters(command);
  const Arguments arguments(parameters, request);
  request.erase("json");
  request.erase("page");
  require_plain_files(command, request);

  const report::Window window{arguments.count("skip").value_or(0),
                              arguments.count("top").value_or(Printer::kDefaultRows)};
  const bool wants_json = arguments.flag("json");
  if (wants_json && std::ranges::count(parameters, "top", &Parameter::name) != 0)
    request["top"] = window.top;
  request["command"] = command.name;
  request["want"] = wants_json ? "json" : "text";
  const Reply reply = answer_request(std::move(request), host);

  std::string warnings;
  for (const std::string& warning : reply.warnings) warnings += "warning: " + warning + "\n";
  // JSON stays first, for those who parse it; in text, a long result must not bury the warnings.
  const std::string data = wants_json ? reply.json + "\n" + warnings : warnings + reply.text;
  std::string notes = rows_note(Json::parse(reply.row_counts), window);
  if (!wants_json && std::ranges::count(parameters, "skip", &Parameter::name) != 0)
    notes += "If a list says that it has more, skip=" + std::to_string(window.skip + window.top) +
             " gives the next rows.\n";
  return marked_page(data, arguments.count("page").value_or(1)) + notes;
}

Json tool_result(const std::string& text, bool is_error) {
  return {{"content", Json::array({{{"type", "text"}, {"text", text}}})}, {"isError", is_error}};
}

}  // namespace

Json mcp_tools() {
  Json tools = Json::array();
  for (const Command& command : all_commands()) {
    if (is_tool(command)) tools.push_back(tool_description(command));
  }
  return tools;
}

Json call_mcp_tool(const std::string& name, Json arguments, const Host& host) {
  constexpr std::size_t kLongestError = 1000;
  const auto command = std::ranges::find(all_commands(), name, &Command::name);
  if (command == all_commands().end() || !is_tool(*command)) {
    throw RpcError(RpcError::kInvalidParams,
                   "there is no tool " + report::printable(name, kLongestError));
  }
  try {
    return tool_result(tool_reply(*command, std::move(arguments), host), false);
  } catch (const Cancelled&) {
    throw;
  } catch (const std::exception& error) {
    // It may quote the snapshot, as when it suggests a class.
    const std::string message = report::printable(failure_message(error), kLongestError);
    return tool_result(marked_page("error: " + message + "\n", 1), true);
  }
}

}  // namespace heapsnap::commands
