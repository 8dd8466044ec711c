// Loading a snapshot from pieces that the caller pushes, as they come from v8::OutputStream, a
// socket or a protocol session. It takes whatever load() takes, and validates as load() does.
//
// A parser owns a thread, which works only while feed() or finish() waits for it; after fork(),
// the child's calls throw UsageError. With `threads = 1` it has none, and survives fork(), but
// keeps the bytes until finish(). Use one parser from one thread at a time. Destroying it abandons
// the work.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "heapsnap/export.hpp"
#include "heapsnap/options.hpp"
#include "heapsnap/snapshot.hpp"

namespace heapsnap {

class HEAPSNAP_API Parser {
 public:
  /// Errors call the input `name`.
  explicit Parser(const Options& options = {}, const std::string& name = "<stream>");
  Parser(Parser&& other) noexcept;
  Parser& operator=(Parser&& other) noexcept;
  ~Parser();

  /// Takes the next bytes, which may end anywhere and are not needed afterwards. An InputError may
  /// be about earlier bytes. Once this has thrown, the next call throws the same.
  void feed(std::string_view bytes);

  /// Ends the input. After that, both methods throw UsageError.
  Snapshot finish();

 private:
  class State;
  State& state() const;

  std::unique_ptr<State> state_;
};

}  // namespace heapsnap
