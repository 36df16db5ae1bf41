#pragma once

#include <fstream>
#include <map>
#include <string>

#include "core/opencl/trace.h"

namespace clrun::files {

// An OpenCL call that CallObserver saw.
struct Call {
  std::string_view name;
  std::span<const TracedValue> arguments;
  TracedValue result;

  uint64_t operator[](size_t index) const { return arguments[index].bits; }

  template <class T>
  const T* pointer(size_t index) const {
    return reinterpret_cast<const T*>(arguments[index].bits);  // NOLINT(performance-no-int-to-ptr)
  }

  cl_int status() const;

  // Only then may its pointers be followed: tests of error codes pass bad ones on purpose.
  bool succeeded() const { return status() == CL_SUCCESS; }
};

// The source that a successful clCreateProgramWithSource was given.
std::string source_given_to(const Call& call);

// Writes calls and their results as text, a line at a time.
class CallLog {
 public:
  explicit CallLog(const std::string& path) : path_(path), file_(path) {}

  // If the call never returns, the log ends with it.
  void begin(const Call& call);
  void end(const Call& call);
  void remark(std::string_view text);

 private:
  std::string object_name(uint64_t object, std::string_view kind);
  std::string argument_text(const Call& call, size_t index, bool returned);
  std::string pointee_text(const Call& call, size_t index, bool returned);
  std::string call_text(const Call& call, bool returned);
  void write(const std::string& lines, bool is_final);

  std::string path_;
  std::ofstream file_;
  size_t final_size_ = 0;
  std::map<uint64_t, std::string> names_;
  std::map<std::string, size_t> counts_;
};

}  // namespace clrun::files
