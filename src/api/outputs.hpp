// Guards against an output's name that was forgotten or mistyped, as in `redact *.heapsnapshot`.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

namespace heapsnap {

/// What is to be written. Doing the same again replaces any but `other` freely.
enum class OutputKind : std::uint8_t { other, index, redacted_copy, capture };

/// Throws UsageError if `output` is one of `inputs`, under any name. Unless `force` is set, also
/// if it holds a snapshot, trace or profile, other than one that heapsnap wrote as a `kind`.
void check_output(const std::filesystem::path& output,
                  std::span<const std::filesystem::path> inputs, bool force,
                  OutputKind kind = OutputKind::other);

}  // namespace heapsnap
