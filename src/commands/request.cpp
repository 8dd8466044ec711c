#include "commands/request.hpp"

#include "commands/command.hpp"
#include "heapsnap/error.hpp"
#include "report/inert_text.hpp"

namespace heapsnap::commands {

Reply answer_request(Json request, Host host) {
  if (!request.is_object() || !request["command"].is_string()) {
    throw UsageError("a request must be an object that names a \"command\"");
  }
  const Command& command = command_named(request["command"].get<std::string>());
  const Json want = request["want"];
  if (!want.is_null() && want != "json" && want != "text") {
    throw UsageError("\"want\" must be \"json\" or \"text\"");
  }
  request.erase("command");
  request.erase("want");

  Reply reply;
  host.warn = [&](std::string_view warning) {
    reply.warnings.push_back(report::printable(warning));
  };
  const Arguments arguments(command.parameters, request);
  Call call(arguments, host);
  call.wants_json = want != "text";
  const Answer answer = command.run(call);
  Json row_counts = Json::object();
  if (call.wants_json) {
    report::Window window = call.json_window();
    window.row_counts = &row_counts;
    reply.json = report::json_text(answer.json(window));
  }
  if (want != "json") {
    answer.print({[&](std::string_view text) { reply.text += text; }, call.text_window()});
  }
  reply.row_counts = report::json_text(row_counts);
  reply.exit_status = raw(call.status);
  return reply;
}

}  // namespace heapsnap::commands
