/*!
[config]
name: saxpy
kernel_name: saxpy

[test]
name: scales and adds
global_size: 4 0 0
arg_in:  0 float 0.5
arg_in:  1 buffer float[4] 2 4 6 0.1
arg_in:  2 buffer float[4] repeat 1
arg_out: 2 buffer float[4] 2 3 4 1.05 tolerance 1 ulp

[test]
name: a million items
global_size: 1000000 0 0
arg_in:        0 float 2
clrun_arg_in:  1 buffer float[1000000] series 0 1
arg_in:        2 buffer float[1000000] repeat 7
clrun_arg_out: 2 buffer float[1000000] series 7 2
!*/

kernel void saxpy(float a, global const float* x, global float* y) {
  size_t i = get_global_id(0);
  y[i] += a * x[i];
}
