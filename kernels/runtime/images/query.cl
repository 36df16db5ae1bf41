kernel void FOR_IMAGE(query)(read_only IMAGE image, global int* answers) {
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
  answers[9] = get_image_channel_data_type(image);
}
