# Gives `target` every .cpp under `folder`, so that a new file needs no line of CMake.
# A unity build compiles the files of each sub-folder together.
function(clrun_sources target folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH group)
    cmake_path(RELATIVE_PATH group BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${group} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  target_sources(${target} PRIVATE ${sources})
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

# The library clrun_<folder>. Code that registers itself, such as a suite, needs the kind OBJECT.
function(clrun_library folder kind)
  add_library(clrun_${folder} ${kind})
  clrun_sources(clrun_${folder} ${folder})
  target_link_libraries(clrun_${folder} PUBLIC ${ARGN})
endfunction()
