// An offset comes in two parts, since size_t cannot be an argument and ulong is optional.
size_t joined(uint2 offset) { return (size_t)offset.x * 65536 + offset.y; }

kernel void transform(global uchar* to, uint2 to_offset, global const uchar* from, uint2 from_offset, uint count,
                      uchar key) {
  const size_t i = get_global_id(0);
  if (i < count) to[joined(to_offset) + i] = from[joined(from_offset) + i] ^ key;
}

kernel void invert_vectors(global uint16* vectors, global uint* address) {
  const size_t i = get_global_id(0);
  vectors[i] = ~vectors[i];
  if (i == 0) *address = (uint)(size_t)vectors;
}
