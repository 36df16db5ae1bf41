// A burn-in: float, double and integer loads in turn, with every launch checked.
#include <deque>

#include "core/util/host.h"
#include "suites/bench/arithmetic.h"
#include "suites/bench/figure.h"
#include "suites/stress/duration.h"

namespace clrun::stress {
namespace {

using bench::Arithmetic;

std::deque<Arithmetic> loads_for(Test& t) {
  // Short enough for a display's watchdog, and long enough to hide the host's part.
  const double seconds = std::min(0.03, duration_of(t) / 100);
  const auto single = t.device().info<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG);
  const bool rounds_to_nearest = (single & CL_FP_ROUND_TO_NEAREST) != 0;
  std::deque<Arithmetic> loads;
  loads.emplace_back(t, rounds_to_nearest ? bench::chaotic_float((single & CL_FP_FMA) != 0) : bench::counting_float(),
                     seconds);
  if (t.device().has_type("double")) loads.emplace_back(t, bench::chaotic_double(), seconds);
  loads.emplace_back(t, bench::coupled_int(), seconds);
  return loads;
}

void report_rates(Test& t, const std::vector<Measurement>& periods) {
  constexpr double share_worth_a_note = 0.9;
  const auto rates = Test::generate<double>(periods.size(), [&](size_t i) { return periods[i].value; });
  t.measure(bench::median_of("rate", "GOP/s", rates));
  for (const Measurement& period : periods) t.measure(period);
  if (rates.back() < share_worth_a_note * rates.front()) {
    t.note(fmt::format("the rate fell to {:.0f}% of its start", 100 * rates.back() / rates.front()));
  }
}

CLRUN_TEST("stress/compute", c_spec("relative-error-as-ulps"), .cost = 10, .exclusive = true,
           .on_all_devices_at_once = true, .only_when_named = true) {
  constexpr size_t period_count = 10;
  std::deque<Arithmetic> loads = loads_for(t);
  std::vector<Measurement> periods;
  const double start = monotonic_seconds();
  for (Arithmetic& load : loads) load.enqueue();
  for (double elapsed = 0; periods.size() < period_count && !t.failed();) {
    const double begun = elapsed;
    const double due = duration_of(t) * (periods.size() + 1) / period_count;
    double operations = 0;
    do {
      for (Arithmetic& load : loads) {
        const auto scope = t.scope("{} chains, {:.0f} s into the load", load.type(), elapsed);
        load.check();
        load.enqueue();
        operations += load.operations();
      }
      elapsed = monotonic_seconds() - start;
    } while (elapsed < due && !t.failed());
    periods.push_back({fmt::format("rate until {:.6g} s", due), "GOP/s", operations / (elapsed - begun) / 1e9});
  }
  for (Arithmetic& load : loads) load.check();
  if (!periods.empty()) report_rates(t, periods);
}

}  // namespace
}  // namespace clrun::stress
