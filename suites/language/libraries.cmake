# Twin kernels are also compiled as C++, and `char` is signed in OpenCL C.
target_compile_options(clrun_language PRIVATE -fsigned-char)
