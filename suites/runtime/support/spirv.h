#pragma once

#include <cstdint>
#include <vector>

#include "suites/runtime/support/objects.h"

// Small SPIR-V modules, written word by word.
namespace clrun::runtime {

using Module = std::vector<uint32_t>;

constexpr uint32_t number_spec_id = 7;  // of a 32-bit integer, which is 20 unless it is set
constexpr uint32_t flag_spec_id = 3;    // of a boolean, which is false unless it is set

enum class Helper { inside, imported };

// kernel void value(global uint* out) { *out = triple(number) + (flag ? 1000 : 0); }
// It requires work-groups of one item.
Module kernel_module(const Device& device, unsigned minor_version = 0, Helper helper = Helper::inside);

// Exports `triple`.
Module helper_module(const Device& device);

// Whether the device lists SPIR-V 1.`minor_version`.
bool takes_spirv(const Device& device, unsigned minor_version = 0);

// Through the core call, or the extension's before OpenCL 2.1.
Program program_from(Test& t, const Module& module);

}  // namespace clrun::runtime
