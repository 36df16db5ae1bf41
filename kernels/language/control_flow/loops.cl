// Loops whose trip counts differ between items, in the shapes that optimisers rewrite.

// == loop_forms
kernel void loop_forms(global uint* out, global const uint* in, uint count, uint n) {
  uint value = in[get_global_id(0)];
  const uint trips = value % 9;
  for (uint i = 0; i < trips; ++i) value = value * 3 + i;
  uint left = trips;
  while (left-- > 2) value ^= in[left];
  do {
    value += 7;
  } while (value % 5 != 0);
  for (int i = (int)trips - 4; i >= -3; i -= 2) value = value * 5 + (uint)i;
  out[get_global_id(0)] = value + left;
}

// == breaks_and_continues
kernel void breaks_and_continues(global uint* out, global const uint* in, uint count, uint n) {
  uint digest = 0;
  uint row = 0;
  for (; row < 8; ++row) {
    const uint value = in[get_global_id(0) + row];
    if (value % 4 == 0) continue;
    uint bit = 0;
    for (; bit < 32; ++bit) {
      if ((value >> bit & 1) == 0) continue;
      if (bit > n + 3 * row) break;
      digest = digest * 3 + bit;
    }
    if (bit % 8 == 7) break;
    digest += bit;
  }
  out[get_global_id(0)] = digest * 16 + row;
}

// == wrapping_counters
kernel void wrapping_counters(global uint* out, global const uint* in, uint count, uint n) {
  const uint value = in[get_global_id(0)];
  uint digest = 0;
  for (uchar i = 250; i != (uchar)(value % 16); ++i) digest = digest * 3 + i;
  for (ushort i = (ushort)(value % 8); i < 100; --i) digest = digest * 5 + i;
  for (uint i = 0xfffffff0 + value % 8; i > 16; i += 3) digest = digest * 7 + i;
  out[get_global_id(0)] = digest;
}

// == wide_counters
kernel void wide_counters(global uint* out, global const uint* in, uint count, uint n) {
  const uint value = in[get_global_id(0)];
  ulong digest = 0;
  for (ulong i = 0xfffffffcUL; i < 0x100000000UL + value % 8; ++i) digest = digest * 3 + i;
  for (long i = value; i > -0x300000000L; i -= 0x7fffffffL) digest += (ulong)i;
  out[get_global_id(0)] = (uint)(digest >> 32) * 31 + (uint)digest;
}

// == carried_values
// Copies that are made in the wrong order on the loop's back edge, or at its exit, lose a value.
kernel void carried_values(global uint* out, global const uint* in, uint count, uint n) {
  uint first = in[get_global_id(0)];
  uint second = n;
  uint third = 1;
  uint previous = 0;
  for (uint left = first % 11; left > 0; --left) {
    const uint oldest = first;
    previous = third;
    first = second;
    second = third;
    third = (left & 2) != 0 ? oldest : oldest + first;
  }
  out[get_global_id(0)] = first + second * 3 + third * 5 + previous * 7;
}

// == series
// An optimiser replaces these loops with formulas, which need a few more bits than the sums have.
kernel void series(global uint* out, global const uint* in, uint count, uint n) {
  const uint terms = in[get_global_id(0)] % 200;
  uint sum = 0;
  uint squares = 0;
  for (uint i = 0; i < terms; ++i) {
    sum += i * 0x01000193;
    squares += i * i;
  }
  out[get_global_id(0)] = sum ^ squares;
}

// == invariant_branch
kernel void invariant_branch(global uint* out, global const uint* in, uint count, uint n) {
  const uint mode = in[get_global_id(0)] >> 3;
  uint digest = 0;
  for (uint i = 0; i < n + 12; ++i) {
    if ((mode & 1) != 0) {
      digest += in[i];
    } else if (n > 4) {
      digest = digest * 3 + i;
    }
    if (i == mode % 32) out[get_global_id(0) + count] = digest;
  }
  out[get_global_id(0)] = digest;
}

// == dependent_stores
// Each pass reads what an earlier one wrote, at a distance that is known only at run time.
kernel void dependent_stores(global uint* out, global const uint* in, uint count, uint n) {
  global uint* row = out + get_global_id(0) * 16;
  const uint distance = in[get_global_id(0)] % 6 + 1;
  for (uint i = 0; i < distance; ++i) row[i] = in[get_global_id(0) + i];
  for (uint i = distance; i < 16; ++i) row[i] = row[i - distance] * 3 + i;
}

// == private_table
kernel void private_table(global uint* out, global const uint* in, uint count, uint n) {
  uint table[1024];
  uint state = in[get_global_id(0)];
  for (uint i = 0; i < 1024; ++i) table[i] = state + i * i;
  for (uint step = 0; step < 32; ++step) {
    state = state * 1664525 + table[state >> 22];
    table[state % 1024] = step;
  }
  out[get_global_id(0)] = state + table[0] + table[1023];
}

// == private_grid
kernel void private_grid(global uint* out, global const uint* in, uint count, uint n) {
  uchar visits[13][7] = {{0}};
  const short steps[5] = {-2, -1, 0, 1, 300};
  uint row = 0;
  uint column = 0;
  uint digest = 0;
  for (uint i = 0; i < 40; ++i) {
    const uint value = in[get_global_id(0) + i];
    row = (row + 13 + steps[value % 5]) % 13;
    column = (column + value / 5 % 3) % 7;
    digest = digest * 3 + ++visits[row][column];
  }
  out[get_global_id(0)] = digest;
}
