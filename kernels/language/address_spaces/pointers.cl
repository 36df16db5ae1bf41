// Pointers into each address space, where two of them may or may not reach the same object.

// == constant_tables
typedef struct {
  uchar shift;
  short bias;
  uint factors[3];
} Rule;

constant Rule rules[3] = {{1, -7, {3, 5, 7}}, {9, 300, {11, 13}}, {17, -32768, {0xffffffff, 19, 23}}};
constant char digits[] = "0123456789abcdef";
constant ushort grid[2][3] = {{1, 20, 300}, {4000, 50000, 6}};

kernel void constant_tables(global uint* out, global const uint* in, uint count, uint n) {
  const uint seed = in[get_global_id(0)];
  constant Rule* rule = &rules[seed % 3];
  const Rule copy = rules[seed / 3 % 3];
  const uint scaled = (seed >> rule->shift) * rule->factors[seed / 9 % 3] + copy.bias + copy.factors[seed % 3];
  out[get_global_id(0)] = scaled + digits[seed % sizeof digits] + grid[seed % 2][seed / 2 % 3];
}

// == constant_pointers
constant uint primes[4] = {2, 3, 5, 7};
constant uint squares[4] = {1, 4, 9, 16};
typedef struct {
  constant uint* start;
  uint length;
} Slice;
constant Slice slices[3] = {{primes, 4}, {squares + 1, 3}, {&primes[2], 2}};

kernel void constant_pointers(global uint* out, global const uint* in, uint count, uint n) {
  const uint seed = in[get_global_id(0)];
  constant uint* chosen = (seed & 16) != 0 ? primes : squares;
  const Slice slice = slices[seed % 3];
  out[get_global_id(0)] = chosen[seed % 4] * 100 + slice.start[seed / 4 % slice.length];
}

// == aliased_private
kernel void aliased_private(global uint* out, global const uint* in, uint count, uint n) {
  const uint seed = in[get_global_id(0)];
  uint cells[3] = {seed, n, 5};
  uint apart = 9;
  uint* first = &cells[seed % 3];
  uint* second = (seed & 32) != 0 ? &apart : &cells[seed / 3 % 3];
  uchar* byte = (uchar*)first + seed / 9 % 4;
  *first += 10;
  *second *= 3;
  *byte ^= 0x5a;
  out[get_global_id(0)] = *first + *second * 7 + cells[0] * 11 + apart;
}

// == aliased_local
kernel void aliased_local(global uint* out, global const uint* in, uint count, uint n) {
  __local uint evens[64];
  __local uchar padding[3];
  __local uint odds[64];
  const size_t me = get_local_id(0);
  const uint seed = in[get_global_id(0)];
  local uint* chosen = (seed & 2) != 0 ? odds : evens;
  evens[me] = seed;
  odds[me] = ~seed;
  if (me == 0) padding[0] = padding[1] = padding[2] = n;
  chosen[me] += 100;
  ((local uchar*)&odds[me])[seed % 4] = 1;
  const uint own = evens[me] * 3 + odds[me];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = own + chosen[me / 2] + padding[seed % 3];
}

// == aliased_global
kernel void aliased_global(global uint* out, global const uint* in, uint count, uint n) {
  global uint* row = out + get_global_id(0) * 4;
  const uint seed = in[get_global_id(0)];
  global const uint* source = (seed & 64) != 0 ? in : row;
  for (uint i = 0; i < 4; ++i) row[i] = seed + i;
  const uint before = source[1];
  row[seed % 4] = n;
  ((global uchar*)row)[seed / 4 % 16] = 0x77;
  row[3] = before * 3 + source[1] + row[0];
}

// == copies_between_spaces
typedef struct {
  uint words[5];
} Block;

constant Block defaults = {{1, 2, 3, 4, 5}};

kernel void copies_between_spaces(global uint* out, global const uint* in, uint count, uint n) {
  __local Block shared[64];
  const size_t me = get_local_id(0);
  shared[me] = ((global const Block*)in)[get_global_id(0)];
  if (shared[me].words[0] % 4 == 0) shared[me] = defaults;
  barrier(CLK_LOCAL_MEM_FENCE);
  Block own = shared[get_local_size(0) - 1 - me];
  own.words[own.words[1] % 5] += n;
  ((global Block*)out)[get_global_id(0)] = own;
}
