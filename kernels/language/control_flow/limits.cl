// The specification sets no limit on how long a loop runs, and C99 promises 127 levels of nested blocks.

uint scramble(uint state) {
  state = state * 747796405 + 2891336453u;
  return state ^ state >> 15;
}

// == long_loop
kernel void long_loop(global uint* out, global const uint* in, uint count, uint n) {
  uint state = in[get_global_id(0)];
  for (uint left = n + state % 16; left > 0; --left) state = scramble(state);
  out[get_global_id(0)] = state;
}

// == long_nest
// No single loop is long, but the innermost body runs n * n * n times.
kernel void long_nest(global uint* out, global const uint* in, uint count, uint n) {
  uint state = in[get_global_id(0)];
  for (uint plane = 0; plane < n; ++plane) {
    for (uint row = 0; row < n; ++row) {
      for (uint column = 0; column < n; ++column) state = scramble(state);
      state += row;
    }
    state ^= plane;
  }
  out[get_global_id(0)] = state;
}

// == long_search
// Nothing but the data says when it ends.
kernel void long_search(global uint* out, global const uint* in, uint count, uint n) {
  const uint start = in[get_global_id(0)] & (n - 1);
  uint state = start;
  uint digest = 0;
  do {
    state = (state * 5 + 1) & (n - 1);  // visits every number below n, a power of two
    digest = digest * 3 + state;
  } while (state != start);
  out[get_global_id(0)] = digest;
}

// == deep_branches
// An `if` and its body are a block each, so 60 of them stay within C99's limit.
#define BRANCH(inside)                        \
  if ((state = scramble(state)) % 128 != 0) { \
    inside;                                   \
    out[get_global_id(0)] += state;           \
  }
#define BRANCH_4(inside) BRANCH(BRANCH(BRANCH(BRANCH(inside))))
#define BRANCH_20(inside) BRANCH_4(BRANCH_4(BRANCH_4(BRANCH_4(BRANCH_4(inside)))))

kernel void deep_branches(global uint* out, global const uint* in, uint count, uint n) {
  uint state = in[get_global_id(0)];
  out[get_global_id(0)] = 0;
  BRANCH_20(BRANCH_20(BRANCH_20(state += n)))
}

// == deep_loops
#define REPEAT(inside) \
  do {                 \
    inside;            \
  } while ((state = scramble(state)) % 32 == 0 && ++repeats < n)
#define REPEAT_4(inside) REPEAT(REPEAT(REPEAT(REPEAT(inside))))
#define REPEAT_12(inside) REPEAT_4(REPEAT_4(REPEAT_4(inside)))

kernel void deep_loops(global uint* out, global const uint* in, uint count, uint n) {
  uint state = in[get_global_id(0)];
  uint repeats = 0;
  REPEAT_12(REPEAT_12(REPEAT_12(state += repeats)));
  out[get_global_id(0)] = state;
}
