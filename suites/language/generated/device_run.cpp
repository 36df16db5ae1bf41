#include "suites/language/generated/device_run.h"

#include <bit>

#include "suites/language/generated/interpreter.h"
#include "suites/language/generated/printer.h"

namespace clrun::language::generated {
namespace {

// Calls `use` with a zero of the host's type for `scalar`.
template <class Use>
auto with_host_type(Scalar scalar, Use use) {
  switch (scalar) {
    case Scalar::i8: return use(cl_char{});
    case Scalar::u8: return use(cl_uchar{});
    case Scalar::i16: return use(cl_short{});
    case Scalar::u16: return use(cl_ushort{});
    case Scalar::i32: return use(cl_int{});
    case Scalar::u32: return use(cl_uint{});
    case Scalar::i64: return use(cl_long{});
    case Scalar::u64: return use(cl_ulong{});
    case Scalar::f32: return use(cl_float{});
    case Scalar::f64: break;
  }
  return use(cl_double{});
}

template <class T>
T on_host(Number number) {
  return std::is_floating_point_v<T> ? static_cast<T>(real_value(number)) : static_cast<T>(number);
}

Bytes encoded(Scalar scalar, std::span<const Number> numbers) {
  Bytes bytes(numbers.size() * bits_of(scalar) / 8);
  for (size_t i = 0; i < numbers.size(); ++i) {
    with_host_type(scalar, [&]<class T>(T) {
      const T value = on_host<T>(numbers[i]);
      std::memcpy(&bytes[i * sizeof value], &value, sizeof value);
    });
  }
  return bytes;
}

// Says how they differ. The host does not follow the sign of a zero, so floats are compared as numbers.
std::optional<std::string> difference(Scalar scalar, std::span<const std::byte> buffer, size_t index, Number right) {
  return with_host_type(scalar, [&]<class T>(T actual) -> std::optional<std::string> {
    std::memcpy(&actual, &buffer[index * sizeof actual], sizeof actual);
    if (actual == on_host<T>(right)) return std::nullopt;
    return show(actual) + ", expected " + show(on_host<T>(right));
  });
}

void check_output(Test& t, const std::string& name, const Type& type, std::span<const std::byte> actual,
                  const Value& right) {
  t.expect_blocks(right.size(), right.size(), [&](size_t begin, size_t end) {
    Mismatches found;
    for (size_t i = begin; i < end; ++i) {
      const std::optional<std::string> wrong = difference(type.scalar, actual, i, right[i]);
      if (!wrong) continue;
      const std::string lane = type.width > 1 ? fmt::format(".s{:x}", i % type.width) : "";
      found.add([&] { return fmt::format("{}[{}]{} is {}", name, i / type.width, lane, *wrong); });
    }
    return found;
  });
}

size_t local_bytes(const Type& array) { return array.length * std::bit_ceil(array.width) * bits_of(array.scalar) / 8; }

Range range_of(const Launch& launch) {
  const auto sizes = [&](size_t x) {
    if (launch.dimensions() == 1) return Sizes(x);
    return launch.dimensions() == 2 ? Sizes(x, launch.local[1]) : Sizes(x, launch.local[1], launch.local[2]);
  };
  return {sizes(launch.local[0] * launch.groups), sizes(launch.local[0])};
}

void require_room(const Test& t, const Kernel& kernel, const Launch& launch) {
  const Device& device = t.device();
  if (CL(clGetKernelWorkGroupInfo).get<size_t>(kernel, device.id, CL_KERNEL_WORK_GROUP_SIZE) < launch.group_items()) {
    Test::skip(fmt::format("groups of {} items for this kernel", launch.group_items()));
  }
  const auto needed = CL(clGetKernelWorkGroupInfo).get<cl_ulong>(kernel, device.id, CL_KERNEL_LOCAL_MEM_SIZE);
  if (needed > device.info<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE))
    Test::skip(fmt::format("{} bytes of local memory", needed));
}

}  // namespace

KernelCase kernel_case_of(const Program& program, const std::string& kernel_name) {
  const Printed printed = print(program, kernel_name);
  const Buffers buffers = interpret(program);
  KernelCase alone{.source = printed.source, .kernel = kernel_name, .range = range_of(program.launch)};
  if (printed.uses_double) alone.extensions = "cl_khr_fp64";
  for (const Printed::Parameter& parameter : printed.parameters) {
    const Variable& variable = program.variables[parameter.variable];
    if (variable.storage == Storage::local_argument) {
      alone.arguments.push_back({.kind = CaseArgument::Kind::local,
                                 .type = number_type_name(variable.type),
                                 .local_bytes = local_bytes(variable.type)});
      continue;
    }
    const Scalar scalar = variable.type.scalar;
    const bool is_buffer = variable.storage != Storage::argument;
    const Value& at_end = is_buffer ? buffers.at(parameter.variable) : variable.contents;
    alone.arguments.push_back({.kind = is_buffer ? CaseArgument::Kind::buffer : CaseArgument::Kind::value,
                               .type = number_type_name(variable.type),
                               .input = encoded(scalar, std::span(variable.contents).first(at_end.size())),
                               .expected = variable.storage == Storage::output ? encoded(scalar, at_end) : Bytes()});
  }
  return alone;
}

void check_on_device(Test& t, const Kernel& kernel, const Program& program) {
  const Printed printed = print(program, "any");
  std::map<size_t, Buffer<std::byte>> outputs;
  for (cl_uint i = 0; i < printed.parameters.size(); ++i) {
    const Variable& variable = program.variables[printed.parameters[i].variable];
    const Bytes contents = encoded(variable.type.scalar, variable.contents);
    if (variable.storage == Storage::argument) {
      CL(clSetKernelArg)(kernel, i, contents.size(), contents.data());
    } else if (variable.storage == Storage::local_argument) {
      kernel.set_argument(i, LocalMemory{local_bytes(variable.type)});
    } else if (variable.storage == Storage::input) {
      kernel.set_argument(i, t.input(contents));
    } else {
      kernel.set_argument(i, outputs.emplace(i, t.buffer(contents)).first->second);
    }
  }
  require_room(t, kernel, program.launch);
  kernel.enqueue(t.queue(), range_of(program.launch));

  const Buffers buffers = interpret(program);
  const auto scope = t.scope("a kernel of {} lines", std::count(printed.source.begin(), printed.source.end(), '\n'));
  for (const auto& [i, output] : outputs) {
    const Printed::Parameter& parameter = printed.parameters[i];
    const Variable& variable = program.variables[parameter.variable];
    // What the kernel never touches must stay as it was.
    Value right = buffers.at(parameter.variable);
    right.insert(right.end(), variable.contents.begin() + right.size(), variable.contents.end());
    check_output(t, parameter.name, variable.type, output.read(), right);
  }
}

}  // namespace clrun::language::generated
