// A command, defined once for every front end. Each file table/NAME.cpp defines
// `Command NAME_command()`, and the build lists them all.
#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "commands/call.hpp"
#include "commands/parameters.hpp"
#include "report/printer.hpp"
#include "report/shape.hpp"

namespace heapsnap::commands {

using report::Fields;
using report::Json;
using report::Printer;
using report::Shape;
using report::Tag;
using report::Unit;

/// A result, whose forms are made only when they are asked for. Its Call must outlive it.
struct Answer {
  std::function<Json(const report::Window&)> json;
  std::function<void(const Printer&)> print;
};

struct Command {
  std::string_view name;
  std::string_view help;  ///< its first line is the summary
  std::vector<Parameter> parameters;
  const Shape* result = nullptr;
  std::function<Answer(Call&)> run;

  std::string_view summary() const { return help.substr(0, help.find('\n')); }
};

/// Adds --force if one of them is an output.
std::vector<Parameter> with_force(Parameters parameters);

/// `run` does the work, and `print` gives its result as text. The JSON comes from Result's shape.
template <class Result>
Command define(std::string_view help, Parameters parameters, Result (*run)(Call&),
               void (*print)(const Result&, const Call&, const Printer&)) {
  const Shape& shape = shape_of(Tag<Result>{});
  return {"", help, with_force(std::move(parameters)), &shape, [run, print, &shape](Call& call) {
            const auto result = std::make_shared<const Result>(run(call));
            return Answer{
                [result, &shape](const report::Window& window) {
                  return shape.json(result.get(), window);
                },
                [result, print, &call](const Printer& out) { print(*result, call, out); }};
          }};
}

/// By name.
const std::vector<Command>& all_commands();
/// Throws UsageError, which lists them, if there is no such command.
const Command& command_named(std::string_view name);

}  // namespace heapsnap::commands
