#include <algorithm>
#include <string>
#include <utility>

#include "commands/request.hpp"
#include "commands/serving/rpc_loop.hpp"

namespace heapsnap::commands {
namespace {

std::string answer_rpc(const std::string& method, Json params, const Host& host) {
  if (std::ranges::count(all_commands(), method, &Command::name) == 0)
    throw RpcError(RpcError::kNoSuchMethod, "there is no method " + report::json_text(method));
  params.erase("_meta");
  Json arguments = params;
  arguments.erase("want");
  require_plain_files(command_named(method), arguments);
  params["command"] = method;
  const Reply reply = answer_request(std::move(params), host);
  return "{\"exit_status\":" + std::to_string(reply.exit_status) +
         ",\"json\":" + (reply.json.empty() ? "null" : reply.json) +
         ",\"text\":" + report::json_text(reply.text) + ",\"row_counts\":" + reply.row_counts +
         ",\"warnings\":" + report::json_text(reply.warnings) + "}";
}

}  // namespace

Command rpc_command() {
  return server_command(
      "Answer another program's requests, on standard input and output.\n\n"
      "Each line is a JSON-RPC 2.0 message. A method is a command, and its params are the "
      "command's, with `want` for only the \"json\" or the \"text\". The result has those two, "
      "`exit_status`, `row_counts` and `warnings`; an error's data has its `type`. Progress and "
      "cancellation are as in MCP. The npm package talks to this.",
      answer_rpc);
}

}  // namespace heapsnap::commands
