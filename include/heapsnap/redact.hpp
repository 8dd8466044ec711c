// Copies of snapshots without the values that the program held, for sharing.
//
// A Redactor keeps the texts that it has replaced, so that a value gets the same token in each
// snapshot that it writes. Use one redactor from one thread at a time.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>

#include "heapsnap/export.hpp"
#include "heapsnap/snapshot.hpp"

namespace heapsnap {

struct RedactOptions {
  /// Also replaces the names of classes, functions, properties and variables. Data that a program
  /// uses as property keys stays without it.
  bool hide_names = false;
};

class Tokens;

class HEAPSNAP_API Redactor {
 public:
  explicit Redactor(const RedactOptions& options = {});
  Redactor(const Redactor&) = delete;
  Redactor& operator=(const Redactor&) = delete;
  ~Redactor();

  /// Writes a .heapsnapshot with the same graph and figures, in which tokens stand for strings,
  /// script source, regular expressions, numbers, URLs and the attributes of DOM nodes.
  void write(const Snapshot& snapshot, const TextSink& sink);
  /// Writes that to a file, whole or not at all, and gzipped if its name ends in ".gz".
  void write(const Snapshot& snapshot, const std::filesystem::path& path);

  /// How many distinct texts it has replaced so far.
  std::size_t replaced_count() const;

 private:
  RedactOptions options_;
  std::unique_ptr<Tokens> tokens_;
};

}  // namespace heapsnap
