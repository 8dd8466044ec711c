// The most that a graph can hold and an input may ask for. docs/limits.md states these for users.
#pragma once

#include <cstdint>

namespace heapsnap {

/// A distance is kSystemDistance plus a depth, and must fit 31 bits.
inline constexpr std::uint64_t kMaxNodes = 2'000'000'000;
inline constexpr std::uint64_t kMaxEdges = 4'000'000'000;
inline constexpr std::uint64_t kMaxStrings = 2'000'000'000;
/// Leaves room to subtract totals in 64 bits with a sign.
inline constexpr std::uint64_t kMaxTotalSize = std::uint64_t{1} << 62;

/// For JSON values other than the allocation tree, which may have any depth.
inline constexpr std::uint64_t kMaxNesting = 10'000;
inline constexpr std::uint64_t kMaxHeaderBytes = std::uint64_t{16} << 20;

/// In a plain list. That is two days at 60 frames a second.
inline constexpr std::uint64_t kMaxFrameTimes = 10'000'000;

/// Compressed input may expand to the free amount, plus so many times its own size. Real snapshots
/// expand about tenfold, and a file that was made to exhaust memory a thousandfold or more.
inline constexpr std::uint64_t kFreeExpansionBytes = std::uint64_t{256} << 20;
inline constexpr std::uint64_t kMaxExpansion = 250;
/// Compression within compression.
inline constexpr int kMaxWrappers = 4;

}  // namespace heapsnap
