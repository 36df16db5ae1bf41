// Follows stripes.cl.
kernel void write_series(global V* data, uint first, uint step) {
  FOR_EACH_IN_BLOCK(at, get_group_id(0)) data[at] = first + words_at(at) * step;
}

// With more groups than `blocks`, it goes over the buffer several times.
kernel void sum_words(global const V* data, global uint* sums, uint blocks) {
  V sum = 0;
  FOR_EACH_IN_BLOCK(at, (uint)get_group_id(0) % blocks) sum += data[at];
  sums[get_global_id(0)] = sum_of_lanes(sum);
}

kernel void copy_words(global const V* restrict from, global V* restrict to) {
  FOR_EACH_IN_BLOCK(at, get_group_id(0)) to[at] = from[at];
}
