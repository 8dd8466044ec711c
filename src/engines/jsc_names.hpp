// JavaScriptCore's names and flags, and which of V8's types each stands for.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "heapsnap/graph.hpp"

namespace heapsnap::jsc {

inline constexpr std::array<std::string_view, 4> kEdgeTypes{"Internal", "Property", "Index",
                                                            "Variable"};

NodeType node_type(std::string_view class_name, std::uint64_t flags);
EdgeType edge_type(std::string_view name);
bool is_global(std::string_view class_name);

}  // namespace heapsnap::jsc
