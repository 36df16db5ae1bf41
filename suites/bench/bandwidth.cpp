// How fast kernels move data in global and in local memory.
#include "suites/bench/figure.h"
#include "suites/bench/series.h"

namespace clrun::bench {
namespace {

// A buffer that holds the series, and is large enough to time.
struct Filled {
  explicit Filled(Test& t) : series(t) {
    hold(series.size_to_time([&](size_t size) {
      hold(size);
      return seconds_for(t, [&] { series.write(data, size); });
    }));
  }

  void hold(size_t size) {
    if (size == bytes) return;
    data = {};
    data = series.allocate(bytes = size);
  }

  void renew() {
    series.advance();
    series.write(data, bytes);
  }

  Series series;
  Handle<cl_mem> data;
  size_t bytes = 0;
};

std::vector<double> read_rates(Test& t) {
  Filled in(t);
  // A large GPU reads the largest buffer in a millisecond, of which the launch would be a noticeable part.
  const size_t passes = in.bytes == Stripes::largest_buffer ? 4 : 1;
  return rates(t, static_cast<double>(passes) * in.bytes, [&] {
    in.renew();
    // This leaves nothing of the writes in the caches, for the timed launch to flush.
    in.series.sum(in.data, in.bytes / 2);
    const double seconds = seconds_for(t, [&] { in.series.sum(in.data, in.bytes, passes); });
    in.series.check_sums(in.bytes, passes);
    return seconds;
  });
}

std::vector<double> write_rates(Test& t) {
  Filled out(t);
  return rates(t, out.bytes, [&] {
    const double seconds = seconds_for(t, [&] { out.renew(); });
    out.series.check_on_device(out.data, out.bytes);
    return seconds;
  });
}

std::vector<double> copy_rates(Test& t) {
  Filled from(t);
  const auto to = from.series.allocate(from.bytes);
  return rates(t, 2.0 * from.bytes, [&] {
    from.renew();
    const double seconds = seconds_for(t, [&] { from.series.copy(from.data, to, from.bytes); });
    from.series.check_on_device(to, from.bytes);
    return seconds;
  });
}

std::vector<double> local_rates(Test& t) {
  constexpr size_t reads = 16;
  constexpr size_t turns = 512;
  constexpr size_t most_items = size_t{1} << 24;
  constexpr cl_uint stride = 1;
  const Stripes stripes(t.device());
  const size_t vector_bytes = stripes.width * sizeof(cl_uint);
  const size_t places = t.device().info<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE) >= 256 * vector_bytes ? 128 : reads;
  const auto program =
      stripes.build(t, "bench/local.cl", fmt::format("-DPLACES={} -DREADS={} -DTURNS={}", places, reads, turns));
  const Kernel kernel = t.kernel(program, "sum_tile");

  // Every item visits every place equally often.
  const size_t words = turns * reads * stripes.width;
  const size_t last_vector = places - 1 + (reads - 1) * (places / reads);
  const size_t sum_of_indices = words * (last_vector * stripes.width + stripes.width - 1) / 2;
  const auto timed = [&](size_t items) {
    const auto sums = t.output<cl_uint>(items);
    const auto first = t.rng().any<cl_uint>();
    const double seconds = seconds_for(t, [&] { kernel.run({items, stripes.group}, sums, first, stride); });
    t.expect_equal("sums", sums, [&](size_t) { return words * first + sum_of_indices; });
    t.free_memory();
    return seconds;
  };
  const size_t units = t.device().info<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS);
  const size_t items = grow_until(seconds_to_time, units * stripes.group, most_items, timed);
  return rates(t, static_cast<double>(items) * words * sizeof(cl_uint), [&] { return timed(items); });
}

CLRUN_FIGURES {
  const std::string global = c_spec("global-or-global");
  return {{"global-read", "GB/s", global, {}, read_rates},
          {"global-write", "GB/s", global, {}, write_rates},
          {"global-copy", "GB/s", global, {}, copy_rates},
          {"local-read", "GB/s", c_spec("local-or-local"), {}, local_rates}};
}

}  // namespace
}  // namespace clrun::bench
