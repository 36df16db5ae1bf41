# The names of the queries and enumerations in CL/cl.h, for the log of calls that `clrun repro` writes.
find_file(CLRUN_OPENCL_HEADER CL/cl.h HINTS ${OpenCL_INCLUDE_DIRS} REQUIRED)
file(STRINGS ${CLRUN_OPENCL_HEADER} names REGEX "^#define CL_[A-Za-z0-9_]+ +0x[0-9A-F][0-9A-F][0-9A-F][0-9A-F]$")
list(TRANSFORM names REPLACE "^#define ([^ ]+) +([^ ]+)$" "{\\2, \"\\1\"},")
list(JOIN names "\n" names)
file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/files/opencl_query_names.inc CONTENT "${names}\n")
target_include_directories(clrun_files PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/files)
