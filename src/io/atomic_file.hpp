#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "base/system.hpp"

namespace heapsnap {

/// A file that appears under its name whole or not at all. A symbolic link stays, and leads to the
/// new file. A pipe or device gets the bytes as they come. The methods throw OutputError.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile() { discard(); }

  void write(std::string_view bytes);
  void commit();
  /// Removes what was written, unless it was committed. Nothing may follow either.
  void discard() noexcept;

 private:
  template <class Action>
  void attempt(const Action& action) const;
  system::File open();

  std::filesystem::path path_;
  std::filesystem::path target_;     // where the links lead
  std::filesystem::path temporary_;  // empty when writing straight to the target
  std::optional<system::File> file_;
};

}  // namespace heapsnap
