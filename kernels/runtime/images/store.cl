kernel void FOR_IMAGE(store)(write_only IMAGE image, uint function, uint count, global const int4* positions,
                             global const uint4* colors) {
  const size_t i = get_global_id(0);
  if (i >= count) return;
  WRITE(PLACE(positions[i]), colors[i]);
}
