#ifndef HAS_LANGUAGE_CONSTANT
#define HAS_LANGUAGE_CONSTANT
// In the order of the API's constants, from CL_R and from CL_SNORM_INT8 on.
constant int channel_orders[] = {
    CLK_R, CLK_A, CLK_RG, CLK_RA, CLK_RGB, CLK_RGBA, CLK_BGRA, CLK_ARGB, CLK_INTENSITY, CLK_LUMINANCE, CLK_Rx,
    CLK_RGx, CLK_RGBx};
constant int channel_data_types[] = {
    CLK_SNORM_INT8, CLK_SNORM_INT16, CLK_UNORM_INT8, CLK_UNORM_INT16, CLK_UNORM_SHORT_565, CLK_UNORM_SHORT_555,
    CLK_UNORM_INT_101010, CLK_SIGNED_INT8, CLK_SIGNED_INT16, CLK_SIGNED_INT32, CLK_UNSIGNED_INT8,
    CLK_UNSIGNED_INT16, CLK_UNSIGNED_INT32, CLK_HALF_FLOAT, CLK_FLOAT};

// The CLK_ namesake of a CL_ constant. Those that OpenCL C 1.1 has no name for keep their value.
int language_constant(uint api_constant) {
  const uint order = api_constant - 0x10b0;
  const uint data_type = api_constant - 0x10d0;
  if (order < sizeof channel_orders / sizeof(int)) return channel_orders[order];
  if (data_type < sizeof channel_data_types / sizeof(int)) return channel_data_types[data_type];
  return api_constant;
}
#endif

kernel void FOR_IMAGE(query)(read_only IMAGE image, uint order, uint data_type, global int* answers) {
  int4 sizes = (int4)(get_image_width(image), 0, 0, 0);
  int4 dimensions = 0;
#if AXES >= 2
  sizes.y = get_image_height(image);
#endif
#if AXES == 2
  dimensions.xy = get_image_dim(image);
#elif AXES == 3
  sizes.z = get_image_depth(image);
  dimensions = get_image_dim(image);
#endif
#if IS_ARRAY
  sizes.w = (int)get_image_array_size(image);
#endif
  vstore4(sizes, 0, answers);
  vstore4(dimensions, 1, answers);
  answers[8] = get_image_channel_order(image);
  answers[9] = language_constant(order);
  answers[10] = get_image_channel_data_type(image);
  answers[11] = language_constant(data_type);
}
