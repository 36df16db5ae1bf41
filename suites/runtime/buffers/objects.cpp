// What a buffer says about itself, and what its host pointer and its maps promise.
#include "suites/runtime/memory/objects.h"

#include <algorithm>

#include "suites/runtime/buffers/check.h"
#include "suites/runtime/support/info.h"
#include "suites/runtime/support/objects.h"

namespace clrun::runtime::buffers {
namespace {

std::span<uint8_t> map_part(Test& t, cl_mem buffer, cl_map_flags flags, size_t offset, size_t size) {
  void* bytes = CL(clEnqueueMapBuffer)(t.queue(), buffer, CL_TRUE, flags, offset, size, 0, nullptr, nullptr);
  return {static_cast<uint8_t*>(bytes), size};
}

void unmap_part(Test& t, cl_mem buffer, std::span<uint8_t> bytes) {
  CL(clEnqueueUnmapMemObject)(t.queue(), buffer, bytes.data(), 0, nullptr, nullptr);
  CL(clFinish)(t.queue());
}

Handle<cl_mem> sub_buffer(cl_mem parent, cl_mem_flags flags, const cl_buffer_region& region) {
  return CL(clCreateSubBuffer)(parent, flags, CL_BUFFER_CREATE_TYPE_REGION, &region);
}

// The specification offers counts for debugging only.
void expect_count(Test& t, cl_mem buffer, NamedConstant query, cl_uint expected) {
  const auto count = info_of(t, buffer).get<cl_uint>(query);
  if (!t.warned()) t.expect_or_warn(count == expected, "{} is {}, expected {}", query.name, count, expected);
}

void check_queries(Test& t, cl_mem_flags flags) {
  const auto scope = t.scope("{}", memory::describe_flags(flags));
  const cl_buffer_region region{t.device().base_alignment, 101};
  const size_t size = 2 * region.origin + 333;
  uint8_t* host = memory::takes_pointer(flags) ? t.host_output<uint8_t>(size).data() : nullptr;
  const bool uses_host = (flags & CL_MEM_USE_HOST_PTR) != 0;
  const auto buffer = CL(clCreateBuffer)(t.context(), flags, size, host);
  memory::expect_facts(t, buffer, {.flags = flags, .host_pointer = uses_host ? host : nullptr});
  info_of(t, buffer.get()).expect<size_t>(CLRUN_NAMED(CL_MEM_SIZE), size);
  expect_count(t, buffer, CLRUN_NAMED(CL_MEM_REFERENCE_COUNT), 1);

  std::vector<std::pair<cl_mem_flags, cl_mem_flags>> given_and_replaced = {{0, 0}};
  if (!(flags & CL_MEM_WRITE_ONLY)) given_and_replaced.emplace_back(CL_MEM_READ_ONLY, memory::kernel_access_flags);
  if (t.device().version >= Version{1, 2})
    given_and_replaced.emplace_back(CL_MEM_HOST_NO_ACCESS, memory::host_access_flags);
  for (const auto& [given, replaced] : given_and_replaced) {
    const auto part_scope = t.scope("a sub-buffer with {}", memory::describe_flags(given));
    const auto part = sub_buffer(buffer, given, region);
    memory::expect_facts(t, part,
                         {.flags = (flags & ~replaced) | given,
                          .host_pointer = uses_host ? host + region.origin : nullptr,
                          .parent = buffer,
                          .offset = region.origin});
    info_of(t, part.get()).expect<size_t>(CLRUN_NAMED(CL_MEM_SIZE), region.size);
  }
}

CLRUN_TEST("runtime/buffers/queries", api_spec("clGetMemObjectInfo")) {
  for (const cl_mem_flags host_flags : memory::host_flag_combinations(t.device())) {
    for (const cl_mem_flags access : {0, CL_MEM_READ_WRITE, CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY})
      check_queries(t, host_flags | access);
  }
}

CLRUN_TEST("runtime/buffers/with_properties", api_spec("clCreateBufferWithProperties"),
           .requirements = {needs_version(3, 0)}) {
  const cl_mem_properties empty_list = 0;
  for (const bool has_list : {false, true}) {
    const auto scope = t.scope("{}", has_list ? "an empty list" : "no list");
    memory::Bytes contents = memory::random_bytes(77, t.rng());
    const auto buffer = CL(clCreateBufferWithProperties)(t.context(), has_list ? &empty_list : nullptr,
                                                         CL_MEM_COPY_HOST_PTR, contents.size(), contents.data());
    memory::expect_facts(t, buffer, {.flags = CL_MEM_COPY_HOST_PTR, .has_properties = has_list});
    const std::span mapped = map_part(t, buffer, CL_MAP_READ, 0, contents.size());
    memory::expect_bytes(t, "the buffer", mapped, contents);
    unmap_part(t, buffer, mapped);
  }
}

// A map of such a buffer is its host memory, brought up to date. So is a read into that memory, and a write from it
// brings the buffer up to date.
CLRUN_TEST("runtime/buffers/host_pointer", api_spec("clEnqueueMapBuffer")) {
  const size_t origin = t.device().base_alignment;
  const size_t offset = 13;
  const size_t size = 500;
  for (const size_t skew : {0, 1, 16}) {
    const std::span host = t.host_output<uint8_t>(skew + origin + 1000).subspan(skew);
    const auto whole = CL(clCreateBuffer)(t.context(), CL_MEM_USE_HOST_PTR, host.size(), host.data());
    const auto part = sub_buffer(whole, 0, {origin, 1000});
    for (cl_mem buffer : {whole.get(), part.get()}) {
      const auto scope = t.scope("a {}buffer, misaligned by {}", buffer == part ? "sub-" : "", skew);
      const std::span in_host = host.subspan((buffer == part ? origin : 0) + offset, size);
      const auto change_on_device = [&] {
        memory::Bytes bytes = memory::random_bytes(size, t.rng());
        CL(clEnqueueCopyBuffer)(t.queue(), t.input(bytes), buffer, 0, offset, size, 0, nullptr, nullptr);
        CL(clFinish)(t.queue());
        return bytes;
      };
      memory::Bytes expected = change_on_device();
      const std::span mapped = map_part(t, buffer, CL_MAP_READ, offset, size);
      t.expect_value("the map's offset from the host pointer", mapped.data() - host.data(),
                     in_host.data() - host.data());
      memory::expect_bytes(t, "the host memory after a map", in_host, expected);
      unmap_part(t, buffer, mapped);

      expected = change_on_device();
      CL(clEnqueueReadBuffer)(t.queue(), buffer, CL_TRUE, offset, size, in_host.data(), 0, nullptr, nullptr);
      memory::expect_bytes(t, "the host memory after a read into it", in_host, expected);

      expected = memory::random_bytes(size, t.rng());
      std::copy(expected.begin(), expected.end(), in_host.begin());
      CL(clEnqueueWriteBuffer)(t.queue(), buffer, CL_TRUE, offset, size, in_host.data(), 0, nullptr, nullptr);
      const auto copy = t.output<uint8_t>(size);
      CL(clEnqueueCopyBuffer)(t.queue(), buffer, copy, offset, 0, size, 0, nullptr, nullptr);
      memory::expect_bytes(t, "the buffer after a write from its host memory", copy.read(), expected);
    }
  }
}

// Maps for reading may overlap, and commands may read the buffer meanwhile. Maps for writing may touch.
CLRUN_TEST("runtime/buffers/several_maps", api_spec("accessing-mapped-regions")) {
  for (const cl_mem_flags storage : {0, CL_MEM_USE_HOST_PTR, CL_MEM_ALLOC_HOST_PTR}) {
    const auto scope = t.scope("{}", memory::describe_flags(storage));
    memory::Bytes model = memory::random_bytes(1000, t.rng());
    const auto buffer = t.buffer(model, storage);
    std::vector<std::span<uint8_t>> maps;
    for (const size_t offset : {0, 101, 101, 350}) {
      maps.push_back(map_part(t, buffer, CL_MAP_READ, offset, 400));
      memory::expect_bytes(t, "a map for reading", maps.back(), std::span(model).subspan(offset, 400));
    }
    expect_count(t, buffer, CLRUN_NAMED(CL_MEM_MAP_COUNT), maps.size());
    const auto copy = t.output<uint8_t>(model.size());
    CL(clEnqueueCopyBuffer)(t.queue(), buffer, copy, 0, 0, model.size(), 0, nullptr, nullptr);
    memory::expect_bytes(t, "a copy of a mapped buffer", copy.read(), model);
    for (const size_t i : {1, 0, 2}) {
      const auto unmapping = t.scope("map {} of four for reading, of which 1 and 2 have the same range", i);
      unmap_part(t, buffer, maps[i]);
    }
    memory::expect_bytes(t, "the map that is left", maps[3], std::span(model).subspan(350, 400));
    unmap_part(t, buffer, maps[3]);

    // Each is filled by a read from another buffer, as pinned memory is.
    const memory::Bytes fresh = memory::random_bytes(model.size(), t.rng());
    const auto source = t.input(fresh);
    maps.clear();
    for (const size_t offset : {3, 304, 605}) {
      maps.push_back(map_part(t, buffer, CL_MAP_WRITE, offset, 301));
      CL(clEnqueueReadBuffer)(t.queue(), source, CL_TRUE, offset, 301, maps.back().data(), 0, nullptr, nullptr);
      std::copy_n(&fresh[offset], 301, &model[offset]);
    }
    for (const size_t i : {1, 2, 0}) unmap_part(t, buffer, maps[i]);
    memory::expect_bytes(t, "the buffer after three maps for writing", buffer.read(), model);
    expect_count(t, buffer, CLRUN_NAMED(CL_MEM_MAP_COUNT), 0);
  }
}

// However a buffer is stored, a kernel may use it with the widest types.
CLRUN_TEST("runtime/buffers/wide_accesses", api_spec("alignment-app-data-types"), .cost = 0.2, .batch = kernel_batch) {
  const Kernel kernel = t.kernel("runtime/buffers.cl", "invert_vectors");
  const size_t alignment = memory::pattern_sizes(t.device()).back();
  const cl_buffer_region region{t.device().base_alignment, 8 * sizeof(cl_uint16)};
  for (const cl_mem_flags flags : memory::host_flag_combinations(t.device())) {
    if ((flags & memory::host_access_flags) != 0) continue;
    memory::Bytes model = memory::random_bytes(region.origin + region.size + 1, t.rng());
    const std::span host = t.host_output<uint8_t>(model.size());
    const auto whole =
        CL(clCreateBuffer)(t.context(), flags, host.size(), memory::takes_pointer(flags) ? host.data() : nullptr);
    write_bytes(t.queue(), whole, 0, model.size(), model.data());
    const auto part = sub_buffer(whole, 0, region);
    for (cl_mem buffer : {whole.get(), part.get()}) {
      const auto scope = t.scope("a {}buffer, {}", buffer == part ? "sub-" : "", memory::describe_flags(flags));
      const auto address = t.output<cl_uint>(1);
      kernel.run({region.size / sizeof(cl_uint16), 1}, buffer, address);
      t.expect_value("its distance from an address that suits the largest type", address.read()[0] % alignment, 0);
      for (uint8_t& byte : std::span(model).subspan(buffer == part ? region.origin : 0, region.size)) byte ^= 0xff;
      memory::Bytes actual(model.size());
      read_bytes(t.queue(), whole, 0, actual.size(), actual.data());
      memory::expect_bytes(t, "the buffer", actual, model);
    }
  }
}

// One command moves them all, on another queue than the one that uses them.
CLRUN_TEST("runtime/buffers/migrate_several", api_spec("clEnqueueMigrateMemObjects"),
           .requirements = {needs_version(1, 2)}) {
  const auto mover = t.new_queue(0);
  const auto buffers = Test::generate<Memory>(4, [&](size_t i) {
    return make_buffer(t.context(), 1000, i % 2 == 0 ? CL_MEM_READ_WRITE : CL_MEM_ALLOC_HOST_PTR);
  });
  const std::vector<cl_mem> list(buffers.begin(), buffers.end());
  for (const cl_mem_migration_flags flags : {0, CL_MIGRATE_MEM_OBJECT_HOST, 0}) {
    const auto scope = t.scope("flags {}", flags);
    const auto models =
        Test::generate<memory::Bytes>(list.size(), [&](size_t) { return memory::random_bytes(1000, t.rng()); });
    for (size_t i = 0; i < list.size(); ++i) write_bytes(t.queue(), list[i], 0, models[i].size(), models[i].data());
    CL(clEnqueueMigrateMemObjects)(mover, list.size(), list.data(), flags, 0, nullptr, nullptr);
    CL(clFinish)(mover);
    for (size_t i = 0; i < list.size(); ++i) {
      memory::Bytes actual(models[i].size());
      read_bytes(t.queue(), list[i], 0, actual.size(), actual.data());
      memory::expect_bytes(t, fmt::format("buffer {} of the list", i), actual, models[i]);
    }
  }
}

// clFinish also waits for the commands that an earlier clFlush has sent on their way.
CLRUN_TEST("runtime/buffers/flushed_transfers", api_spec("clFinish")) {
  memory::Bytes host(std::min<size_t>(size_t{8} << 20, t.device().max_allocation));
  const auto buffer = CL(clCreateBuffer)(t.context(), CL_MEM_COPY_HOST_PTR, host.size(), host.data());
  for (int round = 0; round < 4; ++round) {
    Event last;
    for (int i = 0; i < 4; ++i) {
      CL(clEnqueueReadBuffer)(t.queue(), buffer, CL_FALSE, 0, host.size(), host.data(), 0, nullptr, last.out());
    }
    CL(clFlush)(t.queue());
    CL(clFinish)(t.queue());
    t.expect(CL(clGetEventInfo).get<cl_int>(last, CL_EVENT_COMMAND_EXECUTION_STATUS) == CL_COMPLETE,
             "clFinish returned before a flushed read was complete");
    CL(clWaitForEvents)(1, last.address());
  }
}

}  // namespace
}  // namespace clrun::runtime::buffers
