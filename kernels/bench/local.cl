// Follows stripes.cl. Each turn reads READS vectors, from a place that moves by `stride`, which the compiler cannot know.
kernel void sum_tile(global uint* sums, uint first, uint stride) {
  local V tile[2 * PLACES];
  for (uint at = get_local_id(0); at < 2 * PLACES; at += GROUP) tile[at] = first + words_at(at);
  barrier(CLK_LOCAL_MEM_FENCE);
  V even = 0, odd = 0;
  for (uint turn = 0, place = get_local_id(0); turn < TURNS; ++turn, place += stride) {
    local const V* from = tile + place % PLACES;
#pragma unroll
    for (uint read = 0; read < READS; read += 2) {
      even += from[read * (PLACES / READS)];
      odd += from[(read + 1) * (PLACES / READS)];
    }
  }
  sums[get_global_id(0)] = sum_of_lanes(even + odd);
}
