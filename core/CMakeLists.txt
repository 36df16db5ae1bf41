clrun_library(util STATIC fmt::fmt nlohmann_json::nlohmann_json Threads::Threads PRIVATE spdlog::spdlog)
clrun_library(model STATIC clrun_util)
clrun_library(opencl STATIC clrun_model OpenCL::OpenCL ${CMAKE_DL_LIBS})
clrun_library(testing STATIC clrun_opencl clrun_kernels)
clrun_library(runner STATIC clrun_testing PRIVATE PkgConfig::libuv)
clrun_library(machine STATIC clrun_runner)
clrun_library(report STATIC clrun_model PRIVATE pugixml::pugixml)
include(${PROJECT_SOURCE_DIR}/cmake/Page.cmake)

set_property(SOURCE model/version.cpp APPEND PROPERTY COMPILE_DEFINITIONS CLRUN_VERSION="${PROJECT_VERSION}")
set_property(SOURCE machine/loader.cpp machine/vendors.cpp APPEND PROPERTY
             COMPILE_DEFINITIONS CLRUN_MULTIARCH="${CMAKE_LIBRARY_ARCHITECTURE}")
