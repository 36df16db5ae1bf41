kernel void takes_all(global int* buffer, int number, local int* scratch, constant int* table, float4 vector) {}

kernel void takes_none(void) {}

kernel __attribute__((reqd_work_group_size(2, 1, 1))) void needs_pairs(void) {}

#ifdef __IMAGE_SUPPORT__
kernel void takes_images(read_only image2d_t source, write_only image2d_t target, sampler_t sampler) {}
#endif
