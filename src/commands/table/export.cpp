#include <list>

#include "base/task.hpp"
#include "base/text.hpp"
#include "commands/command.hpp"
#include "heapsnap/error.hpp"
#include "io/atomic_file.hpp"
#include "report/class_fields.hpp"
#include "report/csv.hpp"
#include "report/node_fields.hpp"

namespace heapsnap::commands {
namespace {

struct ExportedFile {
  std::string table;
  std::string file;
  std::size_t rows = 0;
};

const Shape& shape_of(Tag<ExportedFile>) {
  static const Shape shape = Fields<ExportedFile>("ExportedFile")
                                 .key("table", &ExportedFile::table)
                                 .key("file", &ExportedFile::file)
                                 .key("rows", &ExportedFile::rows);
  return shape;
}

struct ExportResult {
  std::vector<ExportedFile> files;
  std::string format;
  bool is_folder;
};

const Shape& shape_of(Tag<ExportResult>) {
  static const Shape shape =
      Fields<ExportResult>("ExportResult").key("files", &ExportResult::files);
  return shape;
}

ExportResult plan_export(const Arguments& arguments) {
  const std::filesystem::path output = *arguments.text("output");
  const std::optional<std::string> format = arguments.text("format");
  std::vector<std::string> tables;
  for (const std::string& table : arguments.texts("table")) {
    if (std::ranges::count(tables, table) == 0) tables.push_back(table);
  }
  const std::string suffix = fold_case(output.extension().string());
  if (std::error_code ignored;
      (suffix != ".csv" && suffix != ".parquet") || is_directory(output, ignored)) {
    ExportResult plan{{}, format.value_or("parquet"), true};
    if (tables.empty()) tables = {"nodes", "edges", "summary"};
    for (const std::string& table : tables)
      plan.files.push_back({table, (output / (table + "." + plan.format)).string()});
    return plan;
  }
  if (format && "." + *format != suffix)
    throw UsageError("--format " + *format + " does not fit the name " + output.string());
  if (tables.size() > 1)
    throw UsageError(output.string() + " can hold one table; name a folder for several");
  return {{{tables.empty() ? "nodes" : tables[0], output.string()}}, suffix.substr(1), false};
}

// `row_at` gives what `shape` describes.
void write_csv_rows(AtomicFile& file, Task& task, const Shape& shape, std::size_t count,
                    const auto& row_at) {
  task.begin("writing", count);
  std::string lines = report::csv_header(shape);
  for (std::uint32_t position = 0; position < count; ++position) {
    const auto& row = row_at(position);
    lines += report::csv_line(shape, shape.json(&row, {}));
    if (lines.size() >= std::size_t{1} << 18) file.write(std::exchange(lines, ""));
    task.advance(1);
    task.poll(position);
  }
  file.write(lines);
}

void write_csv_table(AtomicFile& file, Task& task, const Snapshot& snapshot,
                     const ExportedFile& table) {
  if (table.table == "nodes") {
    write_csv_rows(file, task, report::node_table_shape(), table.rows,
                   [&](std::uint32_t at) { return snapshot.node_at(NodeIndex{at}); });
  } else if (table.table == "edges") {
    write_csv_rows(file, task, report::edge_table_shape(), table.rows,
                   [&](std::uint32_t at) { return snapshot.reference_at(EdgeIndex{at}); });
  } else {
    const Summary summary = snapshot.summary();
    write_csv_rows(file, task, shape_of(Tag<ClassSummary>{}), table.rows,
                   [&](std::uint32_t at) { return summary.classes[at]; });
  }
}

ExportResult run_export(Call& call) {
  ExportResult plan = plan_export(call.arguments);
  const PythonHost* python =
      plan.format == "parquet" ? &call.python("Parquet (unlike --format csv)", "arrow") : nullptr;
  for (const ExportedFile& table : plan.files) call.check_output(table.file);
  const Snapshot snapshot = call.inputs.open();
  Json paths;
  for (ExportedFile& table : plan.files) {
    paths[table.table] = table.file;
    table.rows = table.table == "nodes"   ? snapshot.node_count()
                 : table.table == "edges" ? snapshot.edge_count()
                                          : snapshot.summary().classes.size();
  }
  const std::string output = *call.arguments.text("output");
  std::error_code error;
  if (plan.is_folder) std::filesystem::create_directories(output, error);
  if (error) throw OutputError(output + ": cannot make the folder: " + error.message());

  if (python != nullptr) {
    python->write_parquet(snapshot, paths);
    return plan;
  }
  // No file is replaced until all are written.
  Task task(call.inputs.options());
  std::list<AtomicFile> files;
  for (const ExportedFile& table : plan.files)
    write_csv_table(files.emplace_back(table.file), task, snapshot, table);
  for (AtomicFile& file : files) file.commit();
  return plan;
}

void print_export(const ExportResult& result, const Call& /*call*/, const Printer& out) {
  for (const ExportedFile& table : result.files)
    out.line(table.file + ": " + with_commas(table.rows) + " rows");
}

}  // namespace

Command export_command() {
  return define(
      "Write a snapshot's nodes, edges and summary as Parquet or CSV.\n\n"
      "OUT is a folder, which gets a file for each table. If it ends in .parquet or .csv, it is a "
      "file for one table. In CSV, text that a spreadsheet would take for a formula gets an "
      "apostrophe in front. Parquet needs the Python package.",
      {file_parameters(),
       positional(Kind::output, "output", "OUT", "a folder, or a .parquet or .csv file"),
       option(Kind::text, "format", "FORMAT",
              "the files' format (default: OUT's suffix, or parquet)")
           .one_of({"parquet", "csv"}),
       option(Kind::text, "table", "TABLE",
              "what to write (default: all for a folder, and nodes for a file)")
           .one_of({"nodes", "edges", "summary"})
           .repeated()},
      run_export, print_export);
}

}  // namespace heapsnap::commands
