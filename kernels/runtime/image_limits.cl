#define READ_PIXEL(type, coordinates)                                               \
  kernel void read_##type(global uchar4* pixel, read_only type image, int4 place) { \
    *pixel = convert_uchar4(read_imageui(image, coordinates));                      \
  }

READ_PIXEL(image1d_t, place.x)
READ_PIXEL(image1d_buffer_t, place.x)
READ_PIXEL(image1d_array_t, place.xy)
READ_PIXEL(image2d_t, place.xy)
READ_PIXEL(image2d_array_t, place)
READ_PIXEL(image3d_t, place)
