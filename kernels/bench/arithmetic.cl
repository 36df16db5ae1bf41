// Twelve chains of multiply-adds in the type T, which has WIDTH lanes of S. STEP(x, y) takes two chains on by two
// each, BITS(x) gives a chain's bits as uints, and `seeds` holds the chains' starts for VARIANTS kinds of item.
#define TWICE(work) work work
#define ALL_CHAINS STEP(x[0], x[1]) STEP(x[2], x[3]) STEP(x[4], x[5]) STEP(x[6], x[7]) STEP(x[8], x[9]) STEP(x[10], x[11])

kernel void multiply_add(global uint* sums, global const T* seeds, global const S* constants, uint first, uint zero) {
  const T m = constants[0], a = constants[1], b = constants[2];
  U sum = 0;
  for (uint round = 0; round < ROUNDS; ++round) {
    // Every round does the same work, which the compiler cannot know.
    const uint variant = (get_global_id(0) + round * zero) % VARIANTS;
    T x[12];
#pragma unroll
    for (uint chain = 0; chain < 12; ++chain) x[chain] = seeds[chain * VARIANTS + variant];
#pragma unroll 1
    for (uint step = 0; step < STEPS; step += 16) {
      TWICE(TWICE(TWICE(TWICE(ALL_CHAINS))))
    }
#pragma unroll
    for (uint chain = 0; chain < 12; ++chain) sum += BITS(x[chain]);
  }
  const union {
    U vector;
    uint lanes[WIDTH];
  } result = {sum};
  for (uint lane = 0; lane < WIDTH; ++lane) first += result.lanes[lane];
  sums[get_global_id(0)] = first;
}
