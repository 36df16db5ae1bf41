kernel void FOR_IMAGE(update)(read_write IMAGE image, uint function, uint count, global const int4* positions,
                              global const uint4* colors, global uint4* before, global uint4* after) {
  const size_t i = get_global_id(0);
  if (i >= count) return;
  before[i] = READ((image, PLACE(positions[i])));
  WRITE(PLACE(positions[i]), colors[i]);
  atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
  after[i] = READ((image, PLACE(positions[i])));
}
