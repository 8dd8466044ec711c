#include "heapsnap/owners.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "heapsnap/snapshot.hpp"
#include "sources/ownership.hpp"

namespace heapsnap {

std::string_view to_string(OwnerKind kind) {
  switch (kind) {
    case OwnerKind::application: return "application";
    case OwnerKind::package: return "package";
    case OwnerKind::shared: return "shared";
    case OwnerKind::globals: return "globals";
    case OwnerKind::runtime: return "runtime";
    case OwnerKind::unknown: break;
  }
  return "unknown";
}

Owners owners(const Snapshot& snapshot, OwnerGrouping by) {
  const Heap& heap = snapshot.heap();
  Task task(heap.options());
  Owners result{heap.outline().total_size, find_ownership(heap, by, task).owners};
  std::erase_if(result.owners, [](const Owner& owner) { return owner.count == 0; });
  std::ranges::sort(result.owners, [](const Owner& a, const Owner& b) {
    return std::tie(b.size, a.name) < std::tie(a.size, b.name);
  });
  return result;
}

OwnerChanges diff(const Owners& before, const Owners& after) {
  const auto change = [](std::uint64_t from, std::uint64_t to) {
    return static_cast<std::int64_t>(to) - static_cast<std::int64_t>(from);
  };
  OwnerChanges result{after.total_size, change(before.total_size, after.total_size), {}};
  // A short name depends on which other files are loaded, and a full one on where they are.
  std::map<std::string_view, std::size_t> rows;
  for (const Owner& owner : after.owners) {
    rows[owner.name] = result.owners.size();
    if (!owner.file.empty()) rows[owner.file] = result.owners.size();
    result.owners.push_back({owner, change(0, owner.size), change(0, owner.count)});
  }
  for (const Owner& owner : before.owners) {
    const auto found = rows.find(rows.contains(owner.file) ? owner.file : owner.name);
    if (found == rows.end())
      result.owners.push_back({{owner.name, owner.kind, owner.file, owner.package}});
    OwnerChange& row = found == rows.end() ? result.owners.back() : result.owners[found->second];
    row.size_delta += change(owner.size, 0);
    row.count_delta += change(owner.count, 0);
  }
  std::ranges::stable_sort(result.owners, std::greater{}, &OwnerChange::size_delta);
  return result;
}

}  // namespace heapsnap
