#pragma once

#include <string>
#include <vector>

namespace clrun {

// A driver that the ICD loader would load.
struct Registration {
  std::string source;                 // an .icd file or an environment variable
  std::string library;                // empty when the file names none
  std::string error;                  // why the file could not be read
  bool has_stray_characters = false;  // such as a carriage return, which a loader takes as part of the name
};

struct Registrations {
  std::string folder;     // where the .icd files are
  bool narrowed = false;  // the user set OCL_ICD_VENDORS
  std::vector<Registration> entries;
};

constexpr const char* system_vendors_folder = "/etc/OpenCL/vendors";

// Follows OCL_ICD_VENDORS and OPENCL_VENDOR_PATH as ocl-icd does, and OCL_ICD_FILENAMES as Khronos' loader does.
Registrations find_registrations();

}  // namespace clrun
