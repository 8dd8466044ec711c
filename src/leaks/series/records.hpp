// The record that `capture` writes beside a snapshot, as far as the leak search reads it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "heapsnap/leaks.hpp"

namespace heapsnap::leaks {

struct CaptureRecord {
  std::string time;  ///< in UTC, so the texts sort as the times do
  std::optional<std::uint64_t> pid;
  std::uint64_t process_size = 0;  ///< 0 if it is unknown, or other threads have a share in it
  std::vector<LeftOut> left_out;
};

/// One for each snapshot. That of a snapshot without a record is empty, and so is a damaged one,
/// which adds a warning.
std::vector<CaptureRecord> read_records(const Series& series, std::vector<std::string>& warnings);

/// The process's own memory at each snapshot, if all were captured from one process.
std::vector<std::uint64_t> process_sizes_of(std::span<const CaptureRecord> records);

/// Appends those whose names are new.
void add_left_out(std::vector<LeftOut>& all, std::span<const LeftOut> more);

}  // namespace heapsnap::leaks
