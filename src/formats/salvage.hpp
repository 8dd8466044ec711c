// Making a valid graph of what a damaged file still has, and saying what it lacks.
#pragma once

#include <cstdint>
#include <string>

#include "heapsnap/error.hpp"
#include "heapsnap/graph.hpp"
#include "io/byte_reader.hpp"

namespace heapsnap {

/// Whether what `reader` gave before this error can still be trusted.
bool is_salvageable(const InputError& error, const ByteReader& reader);

/// `error`, with more said after its cause.
InputError with_remark(const InputError& error, const std::string& remark);

/// The warning for what was salvaged from `damage`. `consequence` says what that does to it.
std::string salvage_warning(const InputError& damage, const std::string& consequence);
void mark_partial(Graph& graph, const InputError& damage, const std::string& consequence);

/// What stands for a string that the file no longer has. Different strings stay different.
std::string lost_string(std::uint64_t index);
/// Replaces each use of a string that the pool does not have.
void replace_lost_strings(Graph& graph, Task& task);
/// Names each node after its type, for a graph with no edges and no strings.
void name_nodes_by_type(Graph& graph);
void drop_edges(Graph& graph);

inline constexpr const char* kNothingToSalvage = "; without all the nodes, nothing can be salvaged";
inline constexpr const char* kNothingIsLost = "the graph and its names are whole";
inline constexpr const char* kRestIsLost = "the rest of the file is lost";
inline constexpr const char* kNamesAreLost =
    "the graph is whole, but names are lost, and figures that go by names may be off";
inline constexpr const char* kEdgesAreLost =
    "the edges are lost, so only counts and shallow sizes mean anything";

}  // namespace heapsnap
