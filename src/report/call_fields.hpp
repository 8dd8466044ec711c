// Stacks, and what they cost in memory or in time.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "heapsnap/call_tree.hpp"
#include "heapsnap/timeline.hpp"
#include "report/shape.hpp"

namespace heapsnap::report {

/// A Call has the figures of both kinds of recording. These pick one kind's.
struct AllocationCall : Call {};
struct TimedCall : Call {};

template <class Row>
std::vector<Row> calls_as(const std::vector<Call>& calls) {
  std::vector<Row> rows;
  rows.reserve(calls.size());
  for (const Call& call : calls) rows.push_back({call});
  return rows;
}

const Shape& shape_of(Tag<CallFrame>);
const Shape& shape_of(Tag<AllocationCall>);
const Shape& shape_of(Tag<TimedCall>);
const Shape& shape_of(Tag<AllocationSample>);
const Shape& shape_of(Tag<IdRange>);

std::string function_name(std::string_view name);
/// Such as "parse app.js:12:5".
std::string frame_label(const CallFrame& frame);
/// A name at its level of a tree.
std::string indented(std::string_view name, std::uint32_t depth);

/// The frame whose JSON this is.
CallFrame frame_from(const Json& frame);

}  // namespace heapsnap::report
