#pragma once

#include <string>

#include "analysis/values/object_reader.hpp"
#include "heapsnap/values.hpp"

namespace heapsnap {

/// `node` may be kNoNode, for a number that the file lacks.
Value build_value(ObjectReader& reader, NodeIndex node, const ValueLimits& limits);

/// See preview().
std::string preview_text(ObjectReader& reader, NodeIndex node);

/// See sample_values().
std::string sample_text(ObjectReader& reader, NodeIndex node);

}  // namespace heapsnap
