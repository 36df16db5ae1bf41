#pragma once

#include <CL/cl_icd.h>

#include <functional>
#include <string>
#include <string_view>

// The faulty driver: a loader layer that plants the fault named in CLRUN_FAULT. See docs/writing-tests.md.
namespace faulty {

// The calls of the real driver.
extern cl_icd_dispatch driver;

// The calls that the program gets. A fault replaces some.
extern cl_icd_dispatch layer;

bool add_fault(const char* name, void (*plant)());

// A miscompile is planted by editing the source of each program before the driver sees it.
void edit_sources(std::function<std::string(std::string)> edit);
void replace_in_sources(const std::string& from, const std::string& to);
void prepend_to_sources(const std::string& text);

std::string name_of(cl_kernel kernel);

// True for the kernel named in CLRUN_FAULT_KERNEL, and for every kernel when that is not set.
bool is_targeted(cl_kernel kernel);

// True once among all processes that share the path in CLRUN_FAULT_MARK.
bool is_first_time();

}  // namespace faulty

#define FAULT_JOIN_EXPANDED(a, b) a##b
#define FAULT_JOIN(a, b) FAULT_JOIN_EXPANDED(a, b)
#define FAULT_NAMED(function, name)                                                                    \
  static void function();                                                                              \
  [[maybe_unused]] static const bool FAULT_JOIN(function, _added) = faulty::add_fault(name, function); \
  static void function()
#define FAULT(name) FAULT_NAMED(FAULT_JOIN(plant_, __COUNTER__), name)
