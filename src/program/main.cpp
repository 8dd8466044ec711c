// The native program: the command line on this process's own streams and signals.
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <string>
#include <system_error>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "cli/cli.hpp"
#include "cli/http_server.hpp"
#include "heapsnap/error.hpp"

namespace {

std::atomic<bool> interrupted = false;

// The first Ctrl-C lets the command remove what it has half written. A second ends it at once.
void catch_interrupt() {
  struct sigaction action{};
  sigaction(SIGINT, nullptr, &action);
  if (action.sa_handler == SIG_IGN) return;
  action.sa_handler = [](int) { interrupted = true; };
  action.sa_flags = SA_RESETHAND;
  sigaction(SIGINT, &action, nullptr);
}

// Otherwise a file that is opened would take a closed stream's number, and get what is printed.
// Each is opened the wrong way round, so that using it still fails.
void fill_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

// Waits for a stream even if its other user has made it non-blocking, as Node does.
template <class Transfer>
std::size_t when_ready(pollfd stream, const char* job, const Transfer& transfer) {
  constexpr int kPatienceMs = 50;
  while (!interrupted) {
    if (poll(&stream, 1, kPatienceMs) <= 0) continue;
    if (const ssize_t count = transfer(); count >= 0) return static_cast<std::size_t>(count);
    if (errno != EINTR && errno != EAGAIN)
      throw std::system_error(errno, std::generic_category(), job);
  }
  throw heapsnap::Cancelled();
}

heapsnap::TextSink writer(int descriptor) {
  return [descriptor](std::string_view text) {
    while (!text.empty()) {
      text.remove_prefix(when_ready({descriptor, POLLOUT, 0}, "cannot print",
                                    [&] { return write(descriptor, text.data(), text.size()); }));
    }
  };
}

std::size_t read_input(std::span<char> buffer) {
  return when_ready({STDIN_FILENO, POLLIN, 0}, "cannot read standard input",
                    [&] { return read(STDIN_FILENO, buffer.data(), buffer.size()); });
}

bool input_is_ready() {
  pollfd stream{STDIN_FILENO, POLLIN, 0};
  return poll(&stream, 1, 0) > 0;
}

// The npm package names itself, so that this ends with it even if it is killed.
void follow_parent() {
#ifdef __linux__
  const char* parent = std::getenv("HEAPSNAP_PARENT_PID");
  if (parent == nullptr) return;
  prctl(PR_SET_PDEATHSIG, SIGINT);
  if (std::to_string(getppid()) != parent) interrupted = true;
  unsetenv("HEAPSNAP_PARENT_PID");
#endif
}

}  // namespace

int main(int argc, char** argv) {
  catch_interrupt();
  fill_closed_streams();
  follow_parent();
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  const heapsnap::cli::Console console{writer(STDOUT_FILENO), writer(STDERR_FILENO),
                                       isatty(STDERR_FILENO) != 0,
                                       [] { return interrupted.load(); }};
  heapsnap::commands::Host host{.read_input = read_input, .input_is_ready = input_is_ready};
  host.serve = [&](const auto& service) { heapsnap::cli::serve_http(service, console); };
  return heapsnap::cli::run({argv + 1, argv + argc}, console, host);
}
