// Makes OpenCL C's keywords mean something in C++, until twin_end.h. A twin spells a local variable `__local` and a
// pointer's target `local`, because the host must tell them apart.
#define kernel
#define global
#define local
#define __local static
#define constant const
#define restrict __restrict
#define CLK_LOCAL_MEM_FENCE 1
#define CLK_GLOBAL_MEM_FENCE 2

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wsign-compare"
