#include "suites/bench/figure.h"

#include <algorithm>

#include "core/util/host.h"

namespace clrun::bench {
namespace {

std::vector<std::vector<Figure> (*)()>& figure_makers() {
  static std::vector<std::vector<Figure> (*)()> all;
  return all;
}

void measure_figure(Test& t, const Figure& figure) {
  std::vector<double> samples = figure.sample(t);
  // Work that went wrong gives no figure.
  if (!t.failed() && !samples.empty()) t.measure(median_of(figure.name, figure.unit, std::move(samples)));
}

CLRUN_TESTS {
  tests.add_unlisted([](const std::string& id) -> std::optional<TestCase> {
    for (const Figure& figure : figures()) {
      if (id != id_of(figure)) continue;
      const TestOptions options{.requirements = figure.requirements, .cost = 0.5, .batch = "bench", .exclusive = true};
      return TestCase{id, figure.spec, options, [&figure](Test& t) { measure_figure(t, figure); }};
    }
    return std::nullopt;
  });
}

}  // namespace

bool add_figures(std::vector<Figure> (*make)()) {
  figure_makers().push_back(make);
  return true;
}

const std::vector<Figure>& figures() {
  static const std::vector<Figure> all = [] {
    std::vector<Figure> made;
    for (const auto make : figure_makers()) {
      for (Figure& figure : make()) made.push_back(std::move(figure));
    }
    std::sort(made.begin(), made.end(), [](const Figure& a, const Figure& b) { return a.name < b.name; });
    return made;
  }();
  return all;
}

std::string id_of(const Figure& figure) { return "bench/" + figure.name; }

Measurement median_of(std::string name, std::string unit, std::vector<double> samples) {
  std::sort(samples.begin(), samples.end());
  const size_t last = samples.size() - 1;
  return {std::move(name), std::move(unit), (samples[last / 2] + samples[last - last / 2]) / 2,
          samples[last - last / 4] - samples[last / 4]};
}

double seconds_for(Test& t, const std::function<void()>& enqueue) {
  CL(clFinish)(t.queue());
  const double start = monotonic_seconds();
  enqueue();
  CL(clFinish)(t.queue());
  return monotonic_seconds() - start;
}

size_t grow_until(double seconds, size_t size, size_t most, const std::function<double(size_t)>& seconds_at) {
  // A first launch may compile, or touch pages for the first time.
  const auto is_enough = [&] {
    const double first = seconds_at(size);
    return first >= seconds && seconds_at(size) >= seconds;
  };
  while (2 * size <= most && !is_enough()) size *= 2;
  return size;
}

std::vector<double> rates(Test& t, double amount, const std::function<double()>& timed) {
  constexpr size_t samples_taken = 5;
  std::vector<double> samples;
  timed();
  while (samples.size() < samples_taken && !t.failed()) samples.push_back(amount / timed() / 1e9);
  return samples;
}

bool runs_items_in_turn(const Device& device) {
  return (device.info<cl_device_type>(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) != 0;
}

}  // namespace clrun::bench
