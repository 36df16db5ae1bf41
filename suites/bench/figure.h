#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/testing/test.h"

namespace clrun::bench {

// One figure of `clrun bench`. Its test has the id bench/NAME, and no other command lists it.
struct Figure {
  std::string name;
  std::string unit;
  std::string spec;
  std::vector<Requirement> requirements;
  std::function<std::vector<double>(Test&)> sample;  // checks each launch that it times
};

bool add_figures(std::vector<Figure> (*make)());
const std::vector<Figure>& figures();
std::string id_of(const Figure& figure);

// The median, with the distance between the quartiles as its spread.
Measurement median_of(std::string name, std::string unit, std::vector<double> samples);

// By the host's clock, since not every driver's profiling can be trusted. Waits for the queue before and after.
double seconds_for(Test& t, const std::function<void()>& enqueue);

// Long enough that the cost of a launch is lost in it.
constexpr double seconds_to_time = 0.004;

// Doubles `size` until `seconds_at` takes long enough to time, or until `most`.
size_t grow_until(double seconds, size_t size, size_t most, const std::function<double(size_t)>& seconds_at);

// Billions of `amount` a second, for each of a few runs of `timed`, after one to warm up. Stops at a wrong result.
std::vector<double> rates(Test& t, double amount, const std::function<double()>& timed);

// Whether the items of a group run one after another, so that each should have memory and vectors to itself.
bool runs_items_in_turn(const Device& device);

}  // namespace clrun::bench

#define CLRUN_FIGURES CLRUN_FIGURES_NAMED(CLRUN_JOIN(make_figures_, __COUNTER__))
#define CLRUN_FIGURES_NAMED(name)                                                                  \
  static std::vector<::clrun::bench::Figure> name();                                               \
  [[maybe_unused]] static const bool CLRUN_JOIN(name, _added) = ::clrun::bench::add_figures(name); \
  static std::vector<::clrun::bench::Figure> name()
