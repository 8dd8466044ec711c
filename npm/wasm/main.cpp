// The WebAssembly program: the command line on what lib/wasm/worker.js lends as `Module.host`.
// Addresses cross as doubles, which JavaScript takes as plain numbers.
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include <emscripten.h>

#include "cli/cli.hpp"
#include "commands/http.hpp"
#include "heapsnap/error.hpp"
#include "report/json.hpp"

// clang-format off
EM_JS(int, js_write, (int stream, double at, double size), { return Module.host.write(stream, HEAPU8.subarray(at, at + size)); });
EM_JS(int, js_read, (double at, double size), { return Module.host.read(HEAPU8.subarray(at, at + size)); });
EM_JS(int, js_input_is_ready, (), { return Module.host.inputIsReady(); });
EM_JS(int, js_is_interrupted, (), { return Module.host.isInterrupted(); });
EM_JS(void, js_listen, (int port, int opens_browser, int longest_body), { Module.host.listen(port, !!opens_browser, longest_body); });
EM_JS(void, js_argument, (double at, double size), { Module.host.copyArgument(HEAPU8.subarray(at, at + size)); });
EM_JS(void, js_result, (double at, double size), { Module.host.addResult(HEAPU8.subarray(at, at + size)); });
// clang-format on

namespace {

using heapsnap::report::Json;

std::shared_ptr<heapsnap::commands::Site> site;

double address(const char* bytes) {
  return static_cast<double>(reinterpret_cast<std::uintptr_t>(bytes));
}

Json argument(int size) {
  std::string text(size, '\0');
  js_argument(address(text.data()), size);
  return Json::parse(text);
}

void add_result(std::string_view bytes) { js_result(address(bytes.data()), bytes.size()); }

heapsnap::TextSink writer(int stream) {
  return [stream](std::string_view text) {
    constexpr int kClosed = 1;
    const int failure = js_write(stream, address(text.data()), text.size());
    if (failure == 0) return;
    throw std::system_error(
        make_error_code(failure == kClosed ? std::errc::broken_pipe : std::errc::io_error),
        "cannot print");
  };
}

std::size_t read_input(std::span<char> buffer) {
  const int count = js_read(address(buffer.data()), buffer.size());
  if (count < 0) throw heapsnap::Cancelled();
  return count;
}

void serve(const heapsnap::commands::Service& service) {
  site = service.open();
  js_listen(service.port, service.opens_browser, heapsnap::commands::kLongestHttpBody);
}

}  // namespace

// Each takes the size of its argument, which is JSON.
extern "C" {

EMSCRIPTEN_KEEPALIVE int run_command_line(int size) {
  const Json call = argument(size);
  heapsnap::commands::Host host;
  host.options.threads = 1;
  host.read_input = read_input;
  host.input_is_ready = [] { return js_input_is_ready() != 0; };
  host.serve = serve;
  return heapsnap::cli::run(
      call["words"].get<std::vector<std::string>>(),
      {writer(1), writer(2), call["errIsTerminal"], [] { return js_is_interrupted() != 0; }}, host);
}

EMSCRIPTEN_KEEPALIVE void site_url(int size) { add_result(site->url(argument(size))); }

EMSCRIPTEN_KEEPALIVE int site_respond(int size) {
  const Json request = argument(size);
  const heapsnap::commands::HttpResponse response =
      site->respond({request["method"], request["target"], request["host"], request["body"]});
  add_result(Json(response.headers).dump());
  add_result(response.body);
  return static_cast<int>(response.status);
}
}
