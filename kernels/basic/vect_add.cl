// T comes from the build options. Items past `count` only pad the launch to whole groups.
kernel void vectAdd(global const T* a, global const T* b, global T* sum, uint count) {
  const size_t i = get_global_id(0);
  if (i < count) sum[i] = a[i] + b[i];
}
