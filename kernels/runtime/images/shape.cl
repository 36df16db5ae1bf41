// How the image type in IMAGE is addressed, read and written.
#if IS_DEPTH && defined(cl_khr_depth_images)
#pragma OPENCL EXTENSION cl_khr_depth_images : enable
#endif

#undef PLACE
#if AXES + IS_ARRAY == 1
#define PLACE(vector) (vector).x
#elif AXES + IS_ARRAY == 2
#define PLACE(vector) (vector).xy
#else
#define PLACE(vector) (vector)
#endif

// `arguments` is the read's whole argument list, in parentheses.
#undef READ
#undef WRITE
#if defined(HALF)
#define READ(arguments) as_uint4(convert_float4(read_imageh arguments))
#define WRITE(place, color) write_imageh(image, place, convert_half4(as_float4(color)))
#elif IS_DEPTH
#define READ(arguments) as_uint4((float4)(read_imagef arguments))
#define WRITE(place, color) write_imagef(image, place, as_float4(color).x)
#else
#define READ(arguments)                                       \
  (function == FLOAT_COLOR ? as_uint4(read_imagef arguments)  \
   : function == INT_COLOR ? as_uint4(read_imagei arguments)  \
                           : read_imageui arguments)
#define WRITE(place, color)                                                  \
  if (function == FLOAT_COLOR) write_imagef(image, place, as_float4(color)); \
  else if (function == INT_COLOR) write_imagei(image, place, as_int4(color)); \
  else write_imageui(image, place, color)
#endif
