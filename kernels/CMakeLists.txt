file(GLOB_RECURSE kernel_files CONFIGURE_DEPENDS *.cl)
set(table ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
add_custom_command(
  OUTPUT ${table}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR} -DOUTPUT=${table} -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  DEPENDS ${kernel_files} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  COMMENT "Embedding kernels"
  VERBATIM)
add_library(clrun_kernels STATIC ${table})
target_include_directories(clrun_kernels PUBLIC ${PROJECT_SOURCE_DIR})
set_target_properties(clrun_kernels PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
