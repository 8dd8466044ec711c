#include <map>
#include <optional>
#include <set>
#include <span>

#include "analysis/values/tables.hpp"
#include "commands/command.hpp"
#include "commands/node_names.hpp"
#include "heapsnap/timeline.hpp"
#include "heapsnap/values.hpp"
#include "report/call_fields.hpp"
#include "report/class_fields.hpp"
#include "report/format.hpp"
#include "report/inert_text.hpp"
#include "report/node_fields.hpp"
#include "report/value_fields.hpp"

namespace heapsnap::commands {
namespace {

using report::ReferenceRow;

struct Member {
  ReferenceRow row;
  std::size_t level;
  std::string role{};  // what a slot of a Map's or Set's table has
};

const Shape& shape_of(Tag<Member>) {
  static const Shape shape = [] {
    Fields<Member> fields("Member");
    fields.column("Members", [](const Member& member) {
      return std::string(2 * (member.level - 1), ' ') +
             (member.role.empty() ? report::edge_label(member.row.reference) : member.role);
    });
    fields.all_of(&Member::row).key("level", &Member::level);
    std::erase_if(fields.fields, [](const report::Field& field) { return field.title == "Edge"; });
    return fields;
  }();
  return shape;
}

Value::Kind kind_of(const Node& node) {
  return read_value(node, {.depth = 0, .items = 0, .characters = 0}).kind;
}

// Their tables have only numbered slots to show.
bool is_map_or_set(const Node& node) {
  const Value::Kind kind = kind_of(node);
  return kind == Value::Kind::map || kind == Value::Kind::set;
}

// Such as `['ann']` for a Map's value. `slots` are some members of what `table` leads to.
void name_slots(const Reference& table, std::span<Member> slots) {
  if (table.type() != "internal" || table.name() != "table") return;
  if (!is_map_or_set(table.source())) return;
  const bool is_map = kind_of(table.source()) == Value::Kind::map;
  // entries() refuses a table whose layout is not known.
  if (read_value(table.source(), {.depth = 0, .items = 0}).length == 0) return;
  std::multimap<NodeIndex, Member*> unnamed;
  for (Member& slot : slots) unnamed.emplace(slot.row.node().index(), &slot);
  const auto take = [&](const std::optional<Node>& node) -> Member* {
    const auto slot = node ? unnamed.find(node->index()) : unnamed.end();
    return slot == unnamed.end() ? nullptr : unnamed.extract(slot).mapped();
  };
  for (const auto& [key, value] : table.source().entries()) {
    if (Member* slot = take(key)) slot->role = is_map ? "(key)" : "(item)";
    if (Member* slot = take(value)) slot->role = "[" + (key ? preview(*key) : "<unknown>") + "]";
  }
}

// Depth first. A node is opened once, and the engine's own objects never.
std::vector<Member> member_tree(const Node& top, std::uint64_t depth, report::Window window,
                                bool largest_first) {
  std::vector<Member> tree;
  std::vector<Member> waiting;
  std::set<NodeIndex> opened;
  const auto open = [&](const Node& node, std::size_t level) {
    if (!opened.insert(node.index()).second) return;
    const ReferenceList members =
        largest_first ? node.members().sorted(SortKey::retained_size) : node.members();
    for (const std::size_t position : window.of(members.size()) | std::views::reverse)
      waiting.push_back({{members[position]}, level});
  };
  open(top, 1);
  window.skip = 0;
  while (!waiting.empty()) {
    const Member& member = tree.emplace_back(std::move(waiting.back()));
    waiting.pop_back();
    const Reference& reference = member.row.reference;
    const Node node = reference.target();
    const bool is_engines = node.type() == "code" || node.type() == "object shape" ||
                            reference.type() == "weak" || reference.name() == "__proto__";
    const std::size_t waited = waiting.size();
    if (member.level >= depth || is_engines) continue;
    open(node, member.level + 1);
    name_slots(reference, std::span(waiting).subspan(waited));
  }
  return tree;
}

struct ShowResult {
  Node node;
  std::uint64_t depth;
  std::optional<ValueTable> entries{};

  std::size_t member_count() const { return node.members().size(); }
  std::vector<ReferenceRow> retainers() const {
    return report::reference_rows(node.retainers(), ReferenceList::End::source);
  }
  bool is_cut_string() const {
    constexpr std::size_t kBeyondWhatIsShown = 2048;
    if (!node.type().ends_with("string")) return false;
    const Value value = read_value(node, {.characters = kBeyondWhatIsShown});
    return value.is_incomplete || value.text.size() > node.value().value_or("").size();
  }
  std::vector<CallFrame> allocation_stack() const {
    return Timeline(node.snapshot()).allocation_stack(node.index());
  }
};

const Shape& shape_of(Tag<ShowResult>) {
  using Row = ShowResult;
  static const Shape shape =
      Fields<Row>("ShowResult")
          .all_of(&Row::node)
          .key("location", [](const Row& row) { return row.node.location(); })
          .key("script_name", [](const Row& row) { return row.node.script_name(); })
          .key("detachedness", [](const Row& row) { return report::detachedness_name(row.node); })
          .key("native_size", [](const Row& row) { return row.node.native_size(); })
          .key("retained_native_size",
               [](const Row& row) { return row.node.retained_native_size(); })
          .key("preview", [](const Row& row) { return preview(row.node); })
          .key("is_cut", &Row::is_cut_string)
          .rows(
              "entries", [](const Row& row) { return row.entries->row_count; },
              [](const Row& row, const report::Window& window) {
                return report::rows_json(*row.entries, window);
              })
          .only_if(&Row::entries)
          .key("member_count", &Row::member_count)
          .rows("members", &Row::member_count,
                [](const Row& row, const report::Window& window) {
                  return member_tree(row.node, row.depth, window, false);
                })
          .rows("retainers", &Row::retainers)
          .rows("dominators", [](const Row& row) { return row.node.dominator_chain(); })
          .rows("dominated", [](const Row& row) { return row.node.dominated(); })
          .key("allocation_stack", &Row::allocation_stack);
  return shape;
}

ShowResult run_show(Call& call) {
  ShowResult result{chosen_node(call), call.arguments.count("depth").value_or(1)};
  if (!is_map_or_set(result.node)) return result;
  const Snapshot snapshot = result.node.snapshot();
  Task task(snapshot.heap().options());
  result.entries = tabulate_entries(snapshot.heap(), task, result.node.index(), {},
                                    {call.window().skip, call.window().top});
  return result;
}

void print_facts(const ShowResult& result, const Printer& out) {
  using report::format_size;
  const Node& node = result.node;
  const auto print = [&](std::string label, const std::string& fact) {
    constexpr std::size_t kLabelWidth = 12;
    constexpr std::size_t kLongestFact = 2000;
    label.resize(kLabelWidth, ' ');
    if (!fact.empty()) out.line("  " + label + report::printable(fact, kLongestFact));
  };
  out.line(report::node_label(node));
  print("Class", node.class_name() + " (" + std::string(node.type()) + ")");
  const bool is_object = node.type() == "object";
  print("Value", node.value().value_or(is_object ? preview(node) : ""));
  if (result.is_cut_string())
    print("Cut", "this is not the whole string; `heapsnap print` shows all that the file has");
  const std::string script = node.script_name();
  // With the script's folders, which tables leave out.
  if (node.location())
    print("Defined at", script.substr(0, script.find_last_of("/\\") + 1) +
                            report::format_source(node.location(), script));
  if (node.detachedness() != Detachedness::unknown)
    print("DOM state", std::string(report::detachedness_name(node)));
  print("Distance", report::format_distance(node.distance()));
  print("Shallow", format_size(node.shallow_size()));
  print("Retained", format_size(node.retained_size()));
  if (node.retained_native_size() != 0) {
    print("Native", format_size(node.native_size()) + ", retaining " +
                        format_size(node.retained_native_size()));
  }
  const Paths held = node.snapshot().why(node, {.most_steps = 1});
  print("Held by", held.paths.empty() ? "nothing: it is unreachable" : held.paths[0].text);
  print("Allocated", report::joined(result.allocation_stack(), " <- ", [](const CallFrame& frame) {
          return report::function_name(frame.name);
        }));
}

void print_show(const ShowResult& result, const Call& /*call*/, const Printer& out) {
  const Node& node = result.node;
  print_facts(result, out);
  out.line();
  if (result.entries) {
    report::print_value_table(*result.entries, out);
    out.line();
  }
  out.with({}).table(member_tree(node, result.depth, out.window(), true),
                     {.left_out = out.window().left_out(result.member_count())});
  out.line();
  out.table(result.retainers(), {"Retainers"});
  std::vector<NodeIndex> below_root = node.dominator_chain().indexes();
  if (!below_root.empty()) below_root.pop_back();
  out.section(node.snapshot().nodes_at(std::move(below_root)), {"Dominators"});
  out.section(node.dominated(), {"Dominates"});
}

}  // namespace

Command show_command() {
  return define(
      "Show one node: its figures, members, retainers and dominators.",
      {file_parameters(), node_parameters(),
       option(Kind::count, "depth", "N", "levels of members (default: 1)"), paging_parameters()},
      run_show, print_show);
}

}  // namespace heapsnap::commands
