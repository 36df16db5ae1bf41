find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Debian's Python, which has the packages that scripts/test installs.
find_program(CLRUN_PYTHON python3 HINTS /usr/bin REQUIRED)

add_executable(clrun_unit_tests)
clrun_sources(clrun_unit_tests unit)
target_link_libraries(clrun_unit_tests PRIVATE clrun_machine clrun_report clrun_suites GTest::gtest_main GTest::gmock rapidcheck)
gtest_discover_tests(clrun_unit_tests DISCOVERY_MODE PRE_TEST)

# clrun's commands with a suite that misbehaves to order.
add_executable(clrun_scripted)
clrun_sources(clrun_scripted scripted)
target_link_libraries(clrun_scripted PRIVATE clrun_cmd clrun_bench clrun_files)

# Every suite, without the runner's repeats.
add_executable(clrun_once once/main.cpp)
target_link_libraries(clrun_once PRIVATE clrun_runner clrun_suites)

# A loader layer that plants a fault in the driver under it.
add_library(faulty_driver MODULE)
clrun_sources(faulty_driver faulty_driver)

# A driver that lists devices and can do nothing else, and one like it that cannot load.
add_library(mock_driver MODULE mock_driver/mock_driver.cpp)
add_library(absent_dependency SHARED mock_driver/fixed_vendors.cpp)
add_library(needy_driver MODULE mock_driver/fixed_vendors.cpp)
target_link_libraries(needy_driver PRIVATE -Wl,--no-as-needed absent_dependency)
set_target_properties(needy_driver PROPERTIES SKIP_BUILD_RPATH ON)
add_library(fixed_vendors MODULE mock_driver/fixed_vendors.cpp)
set_target_properties(absent_dependency needy_driver PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_subdirectory(fuzz)

file(GLOB command_line_tests CONFIGURE_DEPENDS cli/test_*.py)
foreach(file IN LISTS command_line_tests)
  cmake_path(GET file STEM name)
  add_test(NAME cli.${name} COMMAND ${CLRUN_PYTHON} -m pytest -q ${file})
  set_tests_properties(cli.${name} PROPERTIES ENVIRONMENT CLRUN_BUILD=${PROJECT_BINARY_DIR} TIMEOUT 900 COST 10)
endforeach()
