# Puts the HTML report's page, style and script into one header, in two halves around the report's data.
foreach(kind html css js)
  set(source ${PROJECT_SOURCE_DIR}/core/report/page/page.${kind})
  file(READ ${source} page_${kind})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
endforeach()
set(page_data ")page\";\nconstexpr std::string_view page_after_data = R\"page(")
string(CONFIGURE "${page_html}" page @ONLY)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/core/report/page_text.h @ONLY CONTENT [[
#pragma once
#include <string_view>
constexpr std::string_view page_before_data = R"page(@page@)page";
]])
target_include_directories(clrun_report PRIVATE ${PROJECT_BINARY_DIR}/generated)
