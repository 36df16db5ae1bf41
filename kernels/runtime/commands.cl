// The order of two launches on one cell shows in its value.
kernel void mix_in(global uint* cell, global const uint* other, uint salt) { *cell = *cell * 31 + *other + salt; }

// For any number of work-items, since a task has one.
kernel void copy_words(global uint* to, global const uint* from, uint count) {
  for (size_t i = get_global_id(0); i < count; i += get_global_size(0)) to[i] = from[i];
}
