kernel void FOR_IMAGE(fetch)(read_only IMAGE image, uint function, uint count, global const int4* positions,
                             global uint4* colors) {
  const size_t i = get_global_id(0);
  if (i < count) colors[i] = READ((image, PLACE(positions[i])));
}
