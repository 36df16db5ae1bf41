// Follows bench/stripes.cl. The host has the same patterns, in suites/stress/patterns.h.
typedef struct {
  uint blocks_read;
  uint wrong_words;
  uint wrong_bits;
  struct {
    uint allocation, word, value;
  } first[LOGGED];
} Log;

#define ADDRESS(words) (((words) + key) * 0x9e3779b1u)
#define WALKING_BIT(words) ((V)1 << ((words) + key))
#define RANDOM(words) scramble((words) + key)

V scramble(V value) {
  value *= 0x9e3779b1u;
  value = (value ^ (value >> 15)) * 0x85ebca6bu;
  return value ^ (value >> 13);
}

bool differ(V a, V b) {
#if WIDTH == 16
  // any() may take the lanes one at a time, which costs more than reading them.
  const ulong8 bits = as_ulong8(a ^ b);
  const ulong4 halves = bits.lo | bits.hi;
  const ulong2 quarters = halves.lo | halves.hi;
  return (quarters.x | quarters.y) != 0;
#else
  return any(a != b);
#endif
}

void note_wrong(global Log* log, uint allocation, uint word, uint value, uint right) {
  const uint place = atomic_inc(&log->wrong_words);
  atomic_or(&log->wrong_bits, value ^ right);
  if (place >= LOGGED) return;
  log->first[place].allocation = allocation;
  log->first[place].word = word;
  log->first[place].value = value;
}

// What was read is reported, not read again: a fault need not repeat.
void note_wrong_lanes(global Log* log, uint allocation, uint at, V values, V right) {
  uint lanes[2 * WIDTH];
  JOIN(vstore, WIDTH)(values, 0, lanes);
  JOIN(vstore, WIDTH)(right, 1, lanes);
  for (uint lane = 0; lane < WIDTH; ++lane) {
    if (lanes[lane] != lanes[WIDTH + lane]) note_wrong(log, allocation, at * WIDTH + lane, lanes[lane], lanes[WIDTH + lane]);
  }
}

// Blocks are checked from the last to the first.
#define PATTERN(name, pattern)                                                                              \
  kernel void fill_##name(global V* data, uint key, uint invert) {                                          \
    FOR_EACH_IN_BLOCK(at, get_group_id(0)) data[at] = pattern(words_at(at)) ^ invert;                       \
  }                                                                                                         \
  kernel void check_##name(global const V* data, uint key, uint invert, global Log* log, uint allocation) { \
    FOR_EACH_IN_BLOCK(at, get_num_groups(0) - 1 - get_group_id(0)) {                                        \
      const V values = data[at], right = pattern(words_at(at)) ^ invert;                                    \
      if (differ(values, right)) note_wrong_lanes(log, allocation, at, values, right);                      \
    }                                                                                                       \
    if (get_local_id(0) == 0) atomic_inc(&log->blocks_read);                                                \
  }

PATTERN(address, ADDRESS)
PATTERN(walking_bit, WALKING_BIT)
PATTERN(random, RANDOM)
