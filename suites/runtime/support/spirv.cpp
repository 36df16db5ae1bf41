#include "suites/runtime/support/spirv.h"

#include <CL/cl_ext.h>

#include "core/util/text.h"
#include "suites/runtime/support/info.h"

namespace clrun::runtime {
namespace {

// Numbers from the SPIR-V specification.
enum class Op : uint32_t {
  memory_model = 14,
  entry_point = 15,
  execution_mode = 16,
  capability = 17,
  type_void = 19,
  type_bool = 20,
  type_int = 21,
  type_pointer = 32,
  type_function = 33,
  constant = 43,
  spec_constant_false = 49,
  spec_constant = 50,
  function = 54,
  function_parameter = 55,
  function_end = 56,
  function_call = 57,
  store = 62,
  decorate = 71,
  add = 128,
  multiply = 132,
  select = 169,
  label = 248,
  return_nothing = 253,
  return_value = 254,
};
constexpr uint32_t magic_number = 0x07230203;
constexpr uint32_t addresses_capability = 4;
constexpr uint32_t linkage_capability = 5;
constexpr uint32_t kernel_capability = 6;
constexpr uint32_t physical_32 = 1;
constexpr uint32_t physical_64 = 2;
constexpr uint32_t opencl_memory_model = 2;
constexpr uint32_t kernel_execution_model = 6;
constexpr uint32_t local_size_mode = 17;
constexpr uint32_t cross_workgroup_storage = 5;
constexpr uint32_t spec_id_decoration = 1;
constexpr uint32_t linkage_decoration = 41;
constexpr uint32_t export_linkage = 0;
constexpr uint32_t import_linkage = 1;
constexpr uint32_t no_control = 0;

// The ids of both modules.
enum Id : uint32_t {
  void_type = 1,
  bool_type,
  uint_type,
  pointer_type,
  kernel_type,
  triple_type,
  zero,
  three,
  thousand,
  number,
  flag,
  triple_function,
  triple_parameter,
  triple_start,
  product,
  kernel_function,
  out_parameter,
  kernel_start,
  tripled,
  bonus,
  total,
  id_bound,
};

class Assembler {
 public:
  Assembler(const Device& device, unsigned minor_version)
      : words_{magic_number, (1U << 16) | (minor_version << 8), 0, id_bound, 0} {
    for (const uint32_t capability : {addresses_capability, linkage_capability, kernel_capability})
      emit(Op::capability, {capability});
    emit(Op::memory_model, {device.address_bits == 64 ? physical_64 : physical_32, opencl_memory_model});
  }

  // An instruction's operands may have a string among them.
  void emit(Op op, const Module& operands = {}, std::string_view text = {}, const Module& after = {}) {
    const size_t start = words_.size();
    words_.push_back(static_cast<uint32_t>(op));
    words_.insert(words_.end(), operands.begin(), operands.end());
    const size_t text_start = words_.size();
    if (!text.empty()) words_.resize(text_start + text.size() / 4 + 1);
    for (size_t i = 0; i < text.size(); ++i)
      words_[text_start + i / 4] |= static_cast<uint32_t>(text[i]) << (8 * (i % 4));
    words_.insert(words_.end(), after.begin(), after.end());
    words_[start] |= (words_.size() - start) << 16;
  }

  void declare_what_triple_needs() {
    emit(Op::type_int, {uint_type, 32, 0});
    emit(Op::type_function, {triple_type, uint_type, uint_type});
    emit(Op::constant, {uint_type, three, 3});
  }

  void add_triple(Helper helper) {
    emit(Op::function, {uint_type, triple_function, no_control, triple_type});
    emit(Op::function_parameter, {uint_type, triple_parameter});
    if (helper == Helper::inside) {
      emit(Op::label, {triple_start});
      emit(Op::multiply, {uint_type, product, triple_parameter, three});
      emit(Op::return_value, {product});
    }
    emit(Op::function_end);
  }

  const Module& words() const { return words_; }

 private:
  Module words_;
};

}  // namespace

Module kernel_module(const Device& device, unsigned minor_version, Helper helper) {
  Assembler module(device, minor_version);
  module.emit(Op::entry_point, {kernel_execution_model, kernel_function}, "value");
  module.emit(Op::execution_mode, {kernel_function, local_size_mode, 1, 1, 1});
  module.emit(Op::decorate, {number, spec_id_decoration, number_spec_id});
  module.emit(Op::decorate, {flag, spec_id_decoration, flag_spec_id});
  if (helper == Helper::imported)
    module.emit(Op::decorate, {triple_function, linkage_decoration}, "triple", {import_linkage});
  module.declare_what_triple_needs();
  module.emit(Op::type_void, {void_type});
  module.emit(Op::type_bool, {bool_type});
  module.emit(Op::type_pointer, {pointer_type, cross_workgroup_storage, uint_type});
  module.emit(Op::type_function, {kernel_type, void_type, pointer_type});
  module.emit(Op::constant, {uint_type, zero, 0});
  module.emit(Op::constant, {uint_type, thousand, 1000});
  module.emit(Op::spec_constant, {uint_type, number, 20});
  module.emit(Op::spec_constant_false, {bool_type, flag});
  module.add_triple(helper);
  module.emit(Op::function, {void_type, kernel_function, no_control, kernel_type});
  module.emit(Op::function_parameter, {pointer_type, out_parameter});
  module.emit(Op::label, {kernel_start});
  module.emit(Op::function_call, {uint_type, tripled, triple_function, number});
  module.emit(Op::select, {uint_type, bonus, flag, thousand, zero});
  module.emit(Op::add, {uint_type, total, tripled, bonus});
  module.emit(Op::store, {out_parameter, total});
  module.emit(Op::return_nothing);
  module.emit(Op::function_end);
  return module.words();
}

Module helper_module(const Device& device) {
  Assembler module(device, 0);
  module.emit(Op::decorate, {triple_function, linkage_decoration}, "triple", {export_linkage});
  module.declare_what_triple_needs();
  module.add_triple(Helper::inside);
  return module.words();
}

bool takes_spirv(const Device& device, unsigned minor_version) {
  return device.has_compiler && has_il(device) &&
         has_name(split(device.info<std::string>(CL_DEVICE_IL_VERSION), ' '),
                  fmt::format("SPIR-V_1.{}", minor_version));
}

Program program_from(Test& t, const Module& module) {
  const auto create = t.device().version >= Version{2, 1} ? CL(clCreateProgramWithIL)
                                                          : CL_EXTENSION(t.device(), clCreateProgramWithILKHR);
  return create(t.context(), module.data(), module.size() * sizeof(uint32_t));
}

}  // namespace clrun::runtime
