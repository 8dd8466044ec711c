// The lists behind the page's tables. Only the rows of the page that is asked for are made.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>

#include "commands/explorer/query.hpp"
#include "commands/explorer/rows.hpp"
#include "commands/explorer/session.hpp"

namespace heapsnap::commands::explorer {

inline constexpr std::uint32_t kLongestPage = 1000;

struct List {
  std::size_t size = 0;
  /// Tells a row from the others in any order, and under any filter.
  std::function<std::uint64_t(std::size_t)> key{};
  std::function<Json(std::size_t)> row{};
  /// This one comes first, whichever way the list runs.
  std::optional<std::size_t> pinned{};
};

/// A query about one snapshot.
struct Asked {
  const Session& session;
  const Query& query;
  std::shared_ptr<const Opened> opened = session.open(query.number("snapshot"));

  const Snapshot& snapshot() const { return opened->snapshot; }
  Node node() const { return snapshot().node_at(NodeIndex{query.number("node")}); }
  NodeRows rows() const { return {session, opened->number}; }
  std::shared_ptr<const Diff> diff() const {
    return session.diff(query.number("base"), opened->number);
  }
  /// Keeps a result that depends on these keys of the query alone.
  template <class Make>
  auto remember(const char* result, std::initializer_list<const char*> keys,
                const Make& make) const {
    return opened->results.get(query.memo(result, keys), make);
  }
};

/// The list's `total`, `count` of its `rows` from `start`, and the `positions` of the keys that the
/// query wants to `find`.
Json page_of(const List& list, const Query& query);

}  // namespace heapsnap::commands::explorer
