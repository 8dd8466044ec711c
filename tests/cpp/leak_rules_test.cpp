// The leak search's rules that need no heap.
#include <initializer_list>

#include <gtest/gtest.h>

#include "leaks/judge/ignore_rules.hpp"
#include "leaks/judge/trend.hpp"

namespace heapsnap::leaks {
namespace {

void expect_course(Course course, std::initializer_list<Figures> all) {
  for (const Figures& figures : all) {
    EXPECT_EQ(trend_of(figures).course, course) << testing::PrintToString(figures);
  }
}

TEST(LeakTrend, SteadyBurstyAndSlowingSeriesPileUp) {
  expect_course(Course::piles_up, {{0, 10, 20},
                                   {5, 15, 25, 35},
                                   {0, 400, 406, 460},
                                   {0, 30, 30, 60},
                                   {0, 500, 550, 600},
                                   {0, 100, 130},
                                   {0, 900, 920, 1620, 1620},
                                   {0, 900, 1600, 1620, 1640},
                                   {0, 100, 160, 195},
                                   {0, 9, 9, 9, 18, 18, 18, 27, 27},
                                   {0, 50, 45, 110, 160, 150, 230}});
}

TEST(LeakTrend, OnlyARealStopLevelsOff) {
  expect_course(Course::stopped, {{0, 200, 400, 400},
                                  {0, 400, 480, 490},
                                  {0, 700, 1000, 1012, 1016},
                                  {0, 10, 20, 30, 40, 40, 40, 40}});
}

TEST(LeakTrend, StepsAndSawteethAreNoTrend) {
  expect_course(Course::slight, {{7, 7, 7}});
  expect_course(Course::recent, {{0, 0, 500}});
  expect_course(Course::set_up, {{0, 500, 500, 500}, {0, 90, 90, 90, 90, 180}});
  expect_course(Course::transient, {{10, 50, 20, 60}});
}

TEST(LeakIgnoreRules, MatchWholeWordsAndStars) {
  constexpr std::string_view kPath = "app.sessionStore > SessionStore.open[] > Session";
  EXPECT_TRUE(has_words(kPath, "Session"));
  EXPECT_TRUE(has_words(kPath, "SessionStore.open"));
  EXPECT_TRUE(has_words(kPath, "app*open"));
  EXPECT_TRUE(has_words(kPath, "*Store"));
  EXPECT_TRUE(has_words(kPath, "Sess*"));
  EXPECT_FALSE(has_words(kPath, "Store"));
  EXPECT_FALSE(has_words(kPath, "Sess"));
  EXPECT_FALSE(has_words(kPath, "open*app"));
}

}  // namespace
}  // namespace heapsnap::leaks
