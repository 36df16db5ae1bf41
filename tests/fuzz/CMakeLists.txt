# Other compilers only compile the target, so that it does not rot.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_library(kernel_file_fuzzer OBJECT kernel_file_fuzzer.cpp)
  target_link_libraries(kernel_file_fuzzer PRIVATE clrun_testing)
  return()
endif()

# The readers are compiled again, since libFuzzer steers by their instrumentation.
set(core ${PROJECT_SOURCE_DIR}/core)
set(files ${PROJECT_SOURCE_DIR}/suites/files)
file(GLOB readers CONFIGURE_DEPENDS ${files}/format/*.cpp)
add_executable(kernel_file_fuzzer EXCLUDE_FROM_ALL kernel_file_fuzzer.cpp ${readers} ${files}/ids.cpp
               ${files}/repro/c_source.cpp ${core}/model/selector.cpp ${core}/util/files.cpp ${core}/util/text.cpp)
set(instrumented -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_compile_options(kernel_file_fuzzer PRIVATE ${instrumented} -O1 -D_GLIBCXX_ASSERTIONS)
target_link_options(kernel_file_fuzzer PRIVATE ${instrumented})
target_include_directories(kernel_file_fuzzer PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(kernel_file_fuzzer PRIVATE fmt::fmt)
