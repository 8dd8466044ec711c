#include "heapsnap/owners.hpp"

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "commands/command.hpp"
#include "report/format.hpp"
#include "report/owner_fields.hpp"

namespace heapsnap::commands {
namespace {

// One row type serves one file and two, so that the result has one shape.
struct OwnerRow {
  Owner owner;
  std::optional<std::int64_t> size_delta{};
  std::optional<std::int64_t> count_delta{};
};

struct OwnersResult {
  Owners last;
  std::optional<OwnerChanges> changes{};

  std::vector<OwnerRow> rows() const {
    std::vector<OwnerRow> all;
    if (changes) {
      for (const OwnerChange& row : changes->owners)
        all.push_back({row, row.size_delta, row.count_delta});
    } else {
      for (const Owner& row : last.owners) all.push_back({row});
    }
    return all;
  }
};

const Shape& shape_of(Tag<OwnerRow>) {
  static const Shape shape = Fields<OwnerRow>("OwnerRow")
                                 .all_of(&OwnerRow::owner)
                                 .key("size_delta", &OwnerRow::size_delta)
                                 .only_if(&OwnerRow::size_delta)
                                 .key("count_delta", &OwnerRow::count_delta)
                                 .only_if(&OwnerRow::count_delta);
  return shape;
}

const Shape& shape_of(Tag<OwnersResult>) {
  using Row = OwnersResult;
  static const Shape shape =
      Fields<Row>("OwnersResult")
          .key("total_size", [](const Row& row) { return row.last.total_size; })
          .key("size_delta", [](const Row& row) { return row.changes->size_delta; })
          .only_if(&Row::changes)
          .rows("owners", &Row::rows);
  return shape;
}

OwnersResult run_owners(Call& call) {
  const OwnerGrouping by =
      call.arguments.text("by") == "package" ? OwnerGrouping::package : OwnerGrouping::file;
  Owners first = owners(call.inputs.open(), by);
  const std::optional<std::string> later = call.arguments.text("later");
  if (!later) return {std::move(first)};
  OwnersResult result{owners(call.inputs.open(*later), by)};
  result.changes = diff(first, result.last);
  return result;
}

void print_owners(const OwnersResult& result, const Call& /*call*/, const Printer& out) {
  const auto total = static_cast<double>(result.last.total_size);
  if (!result.changes) {
    out.line(report::format_size(total) + " in all");
    return out.section(result.last.owners, {.whole = total});
  }
  out.line(report::format_growth(static_cast<double>(result.changes->size_delta)) + " in all, to " +
           report::format_size(total));
  std::vector<OwnerChange> changed = result.changes->owners;
  std::erase_if(changed,
                [](const OwnerChange& row) { return row.size_delta == 0 && row.count_delta == 0; });
  out.section(changed);
}

}  // namespace

Command owners_command() {
  return define(
      "Show which file or package keeps the memory.\n\n"
      "Each byte is charged to the module whose variables keep it, so the rows add up to the heap. "
      "(shared) is kept by several, (globals) by properties of the global object, (runtime) by the "
      "engine and its embedder, and (unknown) by the stack or by nothing. With a later snapshot, "
      "this shows what each owner gained.",
      {file_parameters(),
       positional(Kind::input, "later", "LATER", "a later snapshot, to compare with").times(0, 1),
       option(Kind::text, "by", "OWNER", "what a row stands for (default: file)")
           .one_of({"file", "package"}),
       paging_parameters()},
      run_owners, print_owners);
}

}  // namespace heapsnap::commands
