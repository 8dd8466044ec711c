// The library's results as the rows that the page draws: the figures of a result's shape, under a
// label. web/types.js describes them.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "commands/explorer/session.hpp"
#include "report/shape.hpp"

namespace heapsnap::commands::explorer {

using report::Json;

/// A name, on one line and cut to what a row has room for.
std::string row_label(std::string_view name);

/// A field's value. As in DevTools, what only the system holds has no distance.
Json figure_of(const report::Field& field, const void* row);
/// The fields that are single numbers.
Json figures_of(const report::Shape& shape, const void* row);

/// Each function's `label` and `source`.
Json frame_rows(const std::vector<CallFrame>& frames);

/// Makes the rows of one snapshot's nodes.
struct NodeRows {
  const Session& session;
  std::size_t snapshot;

  Json node(const Node& node) const;
  /// For a row that previews the node's members, and opens into them.
  Json member(const Node& node) const;
};

/// Adds the reference by which a row's node is reached, or by which it holds.
Json with_edge(Json row, const Reference& reference);

}  // namespace heapsnap::commands::explorer
