/*!
# Run make_data.py first.
[config]
name: matrix product

[test]
name: agrees with NumPy
kernel_name: matmul
dimensions: 2
global_size: 48 32 0
clrun_arg_out: 0 buffer float[] file product.npy tolerance 1e-4
clrun_arg_in:  1 buffer float[] file left.npy
clrun_arg_in:  2 buffer float[] file right.npy
arg_in:        3 uint 64
!*/

kernel void matmul(global float* product, global const float* left, global const float* right, uint inner) {
  size_t column = get_global_id(0), row = get_global_id(1), columns = get_global_size(0);
  float sum = 0;
  for (uint k = 0; k < inner; ++k) sum += left[row * inner + k] * right[k * columns + column];
  product[row * columns + column] = sum;
}
