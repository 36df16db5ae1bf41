pkg_check_modules(mpfr REQUIRED IMPORTED_TARGET mpfr>=4.2)
pkg_check_modules(sleef REQUIRED IMPORTED_TARGET sleef)
target_link_libraries(clrun_builtins PUBLIC PkgConfig::mpfr PkgConfig::sleef)
# Neither changes a result, and without them loops over floating-point values are not vectorised.
target_compile_options(clrun_builtins PRIVATE -fno-math-errno -fno-trapping-math)
