kernel void IndexOfGreaterThan(global const int* grid, int threshold, volatile global uint* count, global uint2* found) {
  const uint x = get_global_id(0);
  const uint y = get_global_id(1);
  if (grid[y * get_global_size(0) + x] > threshold) found[atomic_inc(count)] = (uint2)(x, y);
}
