// How fast data goes between the host and the device.
#include <cstring>

#include "core/testing/mapping.h"
#include "suites/bench/figure.h"
#include "suites/bench/series.h"

namespace clrun::bench {
namespace {

enum class Direction { upload, download };
enum class HostMemory { pageable, pinned, mapped };

// A buffer on the device, and as much memory on the host.
class Transfer {
 public:
  Transfer(Test& t, Series& series, HostMemory memory, size_t bytes)
      : t_(t),
        series_(series),
        memory_(memory),
        bytes_(bytes),
        // Touching new pages takes longer than the transfers, so the figures share them.
        data_(t.shared("transfer buffer", [&] { return series.allocate(bytes); })) {
    const size_t words = bytes / sizeof(cl_uint);
    if (memory == HostMemory::pinned) {
      cl_mem pinned = t.shared("pinned memory", [&] { return series.allocate(bytes, CL_MEM_ALLOC_HOST_PTR); });
      host_ = {pinned_.emplace(t.queue(), pinned, CL_MAP_READ | CL_MAP_WRITE, bytes).data<cl_uint>(), words};
    } else {
      host_ = t.shared("pageable memory", [&] { return std::vector<cl_uint>(words); });
    }
  }

  std::vector<double> upload_rates() {
    series_.write_on_host(host_);
    return rates(t_, bytes_, [&] {
      series_.spoil(data_, bytes_);
      const double seconds = seconds_for(t_, [&] { upload(); });
      series_.check_on_device(data_, bytes_);
      return seconds;
    });
  }

  std::vector<double> download_rates() {
    return rates(t_, bytes_, [&] {
      series_.advance();
      series_.write(data_, bytes_);
      const double seconds = seconds_for(t_, [&] { download(); });
      series_.check_on_host(host_);
      return seconds;
    });
  }

 private:
  void upload() const {
    if (memory_ != HostMemory::mapped) {
      return CL(clEnqueueWriteBuffer)(t_.queue(), data_, CL_TRUE, 0, bytes_, host_.data(), 0, nullptr, nullptr);
    }
    const cl_map_flags flags = t_.device().version >= Version{1, 2} ? CL_MAP_WRITE_INVALIDATE_REGION : CL_MAP_WRITE;
    std::memcpy(Mapping(t_.queue(), data_, flags, bytes_).data(), host_.data(), bytes_);
  }

  void download() const {
    if (memory_ != HostMemory::mapped) {
      return CL(clEnqueueReadBuffer)(t_.queue(), data_, CL_TRUE, 0, bytes_, host_.data(), 0, nullptr, nullptr);
    }
    std::memcpy(host_.data(), Mapping(t_.queue(), data_, CL_MAP_READ, bytes_).data(), bytes_);
  }

  Test& t_;
  Series& series_;
  HostMemory memory_;
  size_t bytes_;
  cl_mem data_;
  std::optional<Mapping> pinned_;
  std::span<cl_uint> host_;
};

std::vector<double> transfer_rates(Test& t, Direction direction, HostMemory memory) {
  Series series(t);
  Transfer transfer(t, series, memory, series.size_to_transfer());
  return direction == Direction::upload ? transfer.upload_rates() : transfer.download_rates();
}

Figure transfer_figure(std::string name, std::string_view call, Direction direction, HostMemory memory) {
  return {std::move(name), "GB/s", api_spec(call), {}, [=](Test& t) { return transfer_rates(t, direction, memory); }};
}

CLRUN_FIGURES {
  return {transfer_figure("upload-pageable", "clEnqueueWriteBuffer", Direction::upload, HostMemory::pageable),
          transfer_figure("upload-pinned", "clEnqueueWriteBuffer", Direction::upload, HostMemory::pinned),
          transfer_figure("upload-mapped", "clEnqueueMapBuffer", Direction::upload, HostMemory::mapped),
          transfer_figure("download-pageable", "clEnqueueReadBuffer", Direction::download, HostMemory::pageable),
          transfer_figure("download-pinned", "clEnqueueReadBuffer", Direction::download, HostMemory::pinned),
          transfer_figure("download-mapped", "clEnqueueMapBuffer", Direction::download, HostMemory::mapped)};
}

}  // namespace
}  // namespace clrun::bench
