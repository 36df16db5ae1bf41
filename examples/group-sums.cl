// The local size is a power of two.
kernel void group_sums(global T* sums, global const T* values, local T* partial) {
  size_t me = get_local_id(0);
  partial[me] = values[get_global_id(0)];
  for (size_t stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me < stride) partial[me] += partial[me + stride];
  }
  if (me == 0) sums[get_group_id(0)] = partial[0];
}
