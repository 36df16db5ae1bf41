#pragma once

#include <CL/cl.h>

#include <stdexcept>
#include <string>
#include <string_view>

namespace clrun {

// "CL_INVALID_VALUE", or "error -9999".
std::string error_name(cl_int code);

// A call that had to succeed did not.
class ClError : public std::runtime_error {
 public:
  ClError(std::string_view call, cl_int code, std::string_view detail = {});

  cl_int code() const { return code_; }
  bool is_out_of_resources() const;

 private:
  cl_int code_;
};

}  // namespace clrun
