#include "core/testing/test.h"

#include <bit>

namespace clrun {

Test::Test(const TestCase& test_case, Session& session, Batch& batch)
    : Checks(session.settings().jobs), case_(test_case), session_(session), batch_(batch), random_(rng_of(test_case)) {}

Random Test::rng_of(const TestCase& test_case) const {
  return Random(hash_text(test_case.id, hash_text(name_of(level()), mix_bits(settings().seed))));
}

Handle<cl_command_queue> Test::new_queue(cl_command_queue_properties properties) {
  return CL(clCreateCommandQueue)(context(), device().id, properties);
}

GuardedBytes Test::guarded_bytes(size_t size) {
  // Guards differ between buffers, or a copy that runs past both ends would change nothing.
  const auto guard_byte = static_cast<unsigned char>(0x81 + (device_memory_.size() + host_memory_.size()) % 64);
  return {size, std::bit_ceil(std::max(GuardedBytes::least_guard_size, device().base_alignment)), guard_byte};
}

GuardedMemory& Test::device_memory(cl_mem_flags flags, size_t size, const void* contents) {
  GuardedBytes image = guarded_bytes(size);
  if (contents != nullptr) std::memcpy(image.data().data(), contents, size);
  return device_memory_.emplace_back(context(), queue(), flags, std::move(image), guards_);
}

std::span<std::byte> Test::host_memory(size_t size) { return host_memory_.emplace_back(guarded_bytes(size)).data(); }

void Test::free_memory() {
  if (!device_memory_.empty() || !host_memory_.empty()) CL(clFinish)(queue());
  const auto check_guards = [&](const auto& all, std::string_view kind) {
    for (const auto& memory : all) {
      const std::string damage = memory.damage();
      if (damage.empty()) continue;
      fail(fmt::format("a write went outside {}: {}", kind, damage));
      corrupted_memory_ = true;
    }
  };
  check_guards(device_memory_, "a buffer");
  check_guards(host_memory_, "the host memory given to a call");
  device_memory_.clear();
  host_memory_.clear();
}

void Test::require_compiler() const {
  if (!device().has_compiler) skip("a compiler");
}

Kernel Test::kernel(std::string_view embedded_path, const std::string& name, const std::string& options) {
  require_compiler();
  return kernel(session_.embedded_program(embedded_path, options), name);
}

Handle<cl_program> Test::build(std::string_view source, const std::string& options) {
  require_compiler();
  return build_program(context(), device().id, source, options);
}

void* Test::shared_value(const std::string& name, const std::function<std::shared_ptr<void>()>& make) {
  std::shared_ptr<void>& value = batch_.shared[name];
  if (!value) {
    // An exception leaves the mark, which tells the runner to split the batch.
    const bool nested = activity().in_shared_step.exchange(true);
    value = make();
    activity().in_shared_step = nested;
  }
  return value.get();
}

cl_program Test::batch_program(std::string_view prelude, const std::string& options) {
  return shared("program " + options, [&] {
    std::string source(prelude);
    for (const TestCase* member : batch()) source += member->options.source(*this) + "\n";
    return build(source, options);
  });
}

}  // namespace clrun
