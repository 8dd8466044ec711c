// The command line on Python's streams, with the work that only Python can do.
#include <cstring>
#include <exception>
#include <system_error>

#include "cli/cli.hpp"
#include "cli/http_server.hpp"
#include "common.hpp"

namespace heapsnap::python {
namespace {

// Calls the methods of heapsnap.cli's host, and gives their exceptions as the library's.
class PackageHost : public commands::PythonHost {
 public:
  explicit PackageHost(py::handle host) : host_(host) {}

  template <class Action>
  auto attempt(const Action& action) const {
    const GilHeld gil;
    try {
      return action(host_);
    } catch (py::error_already_set& error) {
      if (error.matches(PyExc_KeyboardInterrupt)) throw Cancelled();
      if (error.matches(PyExc_BrokenPipeError))
        throw std::system_error(make_error_code(std::errc::broken_pipe));
      throw Error(host_.attr("describe")(error.value()).cast<std::string>());
    }
  }

  TextSink writer(const char* method) const {
    return [this, method](std::string_view text) {
      attempt([&](py::handle host) { call_python(host.attr(method), py::bytes(text)); });
    };
  }

  std::size_t read_input(std::span<char> buffer) const {
    return attempt([&](py::handle host) {
      const py::bytes piece = call_python(host.attr("read_input"), buffer.size());
      return std::string_view(piece).copy(buffer.data(), buffer.size());
    });
  }

  bool is_interrupted() {
    const GilHeld gil;
    if (PyErr_CheckSignals() != 0) {
      PyErr_Clear();
      is_interrupted_ = true;
    }
    return is_interrupted_;
  }

  void require(std::string_view extra) const override {
    attempt([&](py::handle host) { host.attr("require")(extra); });
  }

  void write_parquet(const Snapshot& snapshot, const report::Json& files) const override {
    attempt([&](py::handle host) {
      host.attr("write_parquet")(snapshot, json_to_python(files, "surrogateescape"));
    });
  }

  void plot_frames(const Profile& profile, const ProfileRange& range, const std::string& path,
                   std::string_view format) const override {
    attempt([&](py::handle host) {
      host.attr("plot_frames")(profile, range.from_ms, range.to_ms, path_to_python(range.thread),
                               py::bytes(path), format);
    });
  }

  void capture(const report::Json& plan, const commands::Listener& on_file,
               const commands::Listener& warn) const override {
    // What a listener throws, such as a broken pipe, would lose its type on its way through Python.
    std::exception_ptr thrown;
    const auto callback = [&](const commands::Listener& listener) {
      return py::cpp_function([&](const std::string& text) {
        try {
          listener(text);
        } catch (...) {
          thrown = std::current_exception();
          throw;
        }
      });
    };
    try {
      attempt([&](py::handle host) {
        host.attr("capture")(json_to_python(plan, "surrogateescape"), callback(on_file),
                             callback(warn));
      });
    } catch (const Error&) {
      std::rethrow_exception(thrown ? thrown : std::current_exception());
    }
  }

 private:
  py::handle host_;
  bool is_interrupted_ = false;
};

int run_command_line(const std::vector<std::string>& words, const py::object& object) {
  PackageHost host(object);
  const cli::Console console{host.writer("write_out"), host.writer("write_err"),
                             object.attr("err_is_terminal").cast<bool>(),
                             [&] { return host.is_interrupted(); }};
  commands::Host lent{.python = &host, .shows_unicode = object.attr("shows_unicode").cast<bool>()};
  if (object.attr("has_input").cast<bool>())
    lent.read_input = [&](std::span<char> buffer) { return host.read_input(buffer); };
  lent.serve = [&](const commands::Service& service) { cli::serve_http(service, console); };
  lent.input_is_ready = [&] {
    return host.attempt(
        [](py::handle self) { return call_python(self.attr("input_is_ready")).cast<bool>(); });
  };
  return without_gil([&] { return cli::run(words, console, lent); });
}

void bind_command_line(py::module_ module) { module.def("run", &run_command_line); }

const Submodule command_line_submodule("command_line", bind_command_line);

}  // namespace
}  // namespace heapsnap::python
