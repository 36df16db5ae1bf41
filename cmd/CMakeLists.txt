# Apart from the suites, so that tests can link the same commands with a scripted suite.
add_library(clrun_cmd OBJECT)
clrun_sources(clrun_cmd .)
target_link_libraries(clrun_cmd PUBLIC clrun_machine clrun_report clrun_bench clrun_files CLI11::CLI11)

add_executable(clrun)
target_link_libraries(clrun PRIVATE clrun_cmd clrun_suites)
