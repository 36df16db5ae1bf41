// Comes once, before the kernels in the other files. Each of those comes once for each image type, after shape.cl and
// with IMAGE, AXES, IS_ARRAY and IS_DEPTH defined.
#ifdef cl_khr_3d_image_writes
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#endif
#ifdef HALF
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

#define JOIN_EXPANDED(first, second) first##_##second
#define JOIN(first, second) JOIN_EXPANDED(first, second)
#define FOR_IMAGE(name) JOIN(name, IMAGE)

// The values of a kernel's `function` argument. Colors travel as bits.
#define FLOAT_COLOR 0
#define INT_COLOR 1
