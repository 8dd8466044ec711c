// Finding a class by name, and what to say when there is none.
#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "heapsnap/error.hpp"
#include "heapsnap/summary.hpp"

namespace heapsnap {
namespace {

constexpr std::size_t kSuggestions = 3;
// Edit distance is quadratic in the names' lengths.
constexpr std::size_t kLongestCompared = 128;

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string unknown_class_message(std::string_view name, const std::vector<std::string>& known) {
  const std::string wanted = fold_case(name.substr(0, kLongestCompared));
  std::set<std::pair<std::size_t, std::string_view>> nearest;
  for (const std::string& candidate : known) {
    if (candidate.size() > kLongestCompared) continue;
    const std::string folded = fold_case(candidate);
    const std::size_t distance = edit_distance(wanted, folded);
    if (3 * distance <= wanted.size() + 1 || folded.find(wanted) != std::string::npos) {
      nearest.emplace(distance, candidate);
      if (nearest.size() > kSuggestions) nearest.erase(std::prev(nearest.end()));
    }
  }
  std::string suggestions;
  for (const auto& [distance, candidate] : nearest) {
    suggestions += (suggestions.empty() ? "; did you mean " : " or ") + json_quoted(candidate);
  }
  return "there is no class " + json_quoted(name) + suggestions + (nearest.empty() ? "" : "?");
}

ClassSummary Summary::operator[](std::string_view name) const {
  std::optional<ClassSummary> sum;
  for (const ClassSummary& row : classes) {
    if (row.name != name) continue;
    sum = !sum ? row
               : ClassSummary{row.name,
                              std::nullopt,
                              "",
                              sum->count + row.count,
                              std::min(sum->distance, row.distance),
                              sum->shallow_size + row.shallow_size,
                              sum->retained_size + row.retained_size,
                              sum->native_size + row.native_size,
                              sum->retained_native_size + row.retained_native_size};
  }
  if (sum) return *sum;
  std::vector<std::string> known(classes.size());
  std::ranges::transform(classes, known.begin(), &ClassSummary::name);
  throw NotFoundError(unknown_class_message(name, known));
}

}  // namespace heapsnap
