#include "cli/browser.hpp"

#include <array>
#include <cstdlib>
#include <filesystem>
#include <sstream>
#include <string_view>
#include <system_error>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS does not declare it

namespace heapsnap::cli {
namespace {

// A shell command that tries each browser in turn on "$1". BROWSER lists some, between colons.
std::string browser_script() {
  const char* chosen = std::getenv("BROWSER");  // NOLINT(concurrency-mt-unsafe)
  std::istringstream commands(chosen == nullptr ? "" : chosen);
  std::string script;
  for (std::string command; std::getline(commands, command, ':');) {
    if (command.empty()) continue;
    const std::size_t place = command.find("%s");
    script += place == std::string::npos ? "\"" + command + "\" \"$1\""
                                         : command.replace(place, 2, "\"$1\"");
    script += " || ";
  }
#ifdef __APPLE__
  return script + R"(open "$1")";
#else
  // Without a display, these would start a text browser in this terminal.
  return script +
         R"({ [ "$DISPLAY$WAYLAND_DISPLAY" ] && { xdg-open "$1" || x-www-browser "$1"; }; })";
#endif
}

// In a process group of its own, so that Ctrl-C leaves the browser open.
void start_browser(std::string url) {
  std::string script = "exec </dev/null >/dev/null 2>&1; (" + browser_script() + ") &";
  std::string shell = "/bin/sh";
  std::string option = "-c";
  const std::array<char*, 6> words{shell.data(), option.data(), script.data(),
                                   shell.data(), url.data(),    nullptr};
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t child = 0;
  if (posix_spawn(&child, shell.c_str(), nullptr, &attributes, words.data(), environ) == 0)
    waitpid(child, nullptr, 0);
  posix_spawnattr_destroy(&attributes);
}

}  // namespace

// The address has been printed too, so a failure here needs no message.
BrowserVisit::BrowserVisit(const std::string& url) {
  constexpr std::string_view kSuffix = ".html";
  std::error_code error;
  std::string file = std::filesystem::temp_directory_path(error) / "heapsnap-XXXXXX";
  file += kSuffix;
  const int descriptor = error ? -1 : mkstemps(file.data(), kSuffix.size());
  if (descriptor < 0) return;
  file_ = file;
  const std::string page =
      R"(<!doctype html><meta http-equiv="refresh" content="0;url=)" + url + "\">";
  const bool is_written = write(descriptor, page.data(), page.size()) > 0;
  close(descriptor);
  if (is_written) start_browser("file://" + file_);
}

BrowserVisit::~BrowserVisit() {
  if (!file_.empty()) unlink(file_.c_str());
}

}  // namespace heapsnap::cli
