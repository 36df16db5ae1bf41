kernel void FOR_IMAGE(sample)(read_only IMAGE image, uint function, uint count, global const float4* coordinates,
                              global uint4* colors, uint integer_coordinates, sampler_t sampler) {
  const size_t i = get_global_id(0);
  if (i >= count) return;
  if (integer_coordinates) {
    colors[i] = READ((image, sampler, PLACE(convert_int4(coordinates[i]))));
  } else {
    colors[i] = READ((image, sampler, PLACE(coordinates[i])));
  }
}
