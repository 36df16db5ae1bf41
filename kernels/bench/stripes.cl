// Whole-buffer kernels. A group takes one block, and its items take the block's vectors in turn.
// V is uint or a vector of WIDTH of them; each item takes VECTORS of those.
#define JOIN_EXPANDED(a, b) a##b
#define JOIN(a, b) JOIN_EXPANDED(a, b)

constant uint lane_numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

// The index of each word in the vector at `at`.
V words_at(uint at) { return at * WIDTH + JOIN(vload, WIDTH)(0, lane_numbers); }

uint sum_of_lanes(V vector) {
  uint lanes[WIDTH];
  JOIN(vstore, WIDTH)(vector, 0, lanes);
  uint sum = 0;
  for (uint lane = 0; lane < WIDTH; ++lane) sum += lanes[lane];
  return sum;
}

#if GROUP == 1
// One core has more reads under way when it follows several runs of addresses at once.
#define RUNS 4
#define FOR_EACH_IN_BLOCK(at, block)                             \
  for (uint turn = 0; turn < VECTORS / RUNS; ++turn)             \
    _Pragma("unroll") for (uint run = 0, at = (uint)(block) * VECTORS + turn; run < RUNS; ++run, at += VECTORS / RUNS)
#else
#define FOR_EACH_IN_BLOCK(at, block)                                                              \
  _Pragma("unroll 8") for (uint turn = 0, at = (uint)(block) * (GROUP * VECTORS) + get_local_id(0); \
                           turn < VECTORS; ++turn, at += GROUP)
#endif
