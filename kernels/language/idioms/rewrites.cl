// Plain code that optimisers recognise and turn into a single instruction or call. Each item writes a row of results.

#define WIDE_INPUT ((ulong)in[2 * get_global_id(0)] << 32 | in[2 * get_global_id(0) + 1])
#define PUT_WIDE(row, value) ((row)[0] = (uint)(value), (row)[1] = (uint)((value) >> 32))

// == rotations
kernel void rotations(global uint* out, global const uint* in, uint count, uint n) {
  global uint* row = out + get_global_id(0) * 6;
  const uint word = in[get_global_id(0)];
  const uint distance = in[get_global_id(0) + 1];
  const uchar byte = word;
  const ushort pair = word;
  row[0] = word << 11 | word >> 21;
  row[1] = word >> 3 ^ word << 29;
  row[2] = word << (distance & 31) | word >> (-distance & 31);
  row[3] = word >> (distance & 31) | word << (-distance & 31);
  row[4] = (uchar)(byte << 3 | byte >> 5);
  row[5] = (ushort)(pair >> (distance & 15) | pair << (-distance & 15));
}

// == wide_rotations
kernel void wide_rotations(global uint* out, global const uint* in, uint count, uint n) {
  global uint* row = out + get_global_id(0) * 6;
  const ulong value = WIDE_INPUT;
  const uint distance = in[get_global_id(0)];
  PUT_WIDE(row, value << 13 | value >> 51);
  PUT_WIDE(row + 2, value << 32 | value >> 32);
  PUT_WIDE(row + 4, value >> (distance & 63) | value << (-distance & 63));
}

// == funnel_shifts
kernel void funnel_shifts(global uint* out, global const uint* in, uint count, uint n) {
  global uint* row = out + get_global_id(0) * 3;
  const uint high = in[get_global_id(0)];
  const uint low = in[get_global_id(0) + 1];
  const uint distance = in[get_global_id(0) + 2] % 32;
  row[0] = high << 5 | low >> 27;
  row[1] = distance == 0 ? high : high << distance | low >> (32 - distance);
  row[2] = distance == 0 ? low : low >> distance | high << (32 - distance);
}

// == byte_swaps
kernel void byte_swaps(global uint* out, global const uint* in, uint count, uint n) {
  global uint* row = out + get_global_id(0) * 3;
  const uint word = in[get_global_id(0)];
  global const uchar* bytes = (global const uchar*)in + get_global_id(0);
  row[0] = word << 24 | (word & 0xff00) << 8 | (word >> 8 & 0xff00) | word >> 24;
  row[1] = (ushort)((ushort)word << 8 | (ushort)word >> 8);
  row[2] = (uint)bytes[0] << 24 | (uint)bytes[1] << 16 | (uint)bytes[2] << 8 | bytes[3];
}

// == bit_reversal
kernel void bit_reversal(global uint* out, global const uint* in, uint count, uint n) {
  uint word = in[get_global_id(0)];
  word = (word >> 1 & 0x55555555) | (word & 0x55555555) << 1;
  word = (word >> 2 & 0x33333333) | (word & 0x33333333) << 2;
  word = (word >> 4 & 0x0f0f0f0f) | (word & 0x0f0f0f0f) << 4;
  word = (word >> 8 & 0x00ff00ff) | (word & 0x00ff00ff) << 8;
  out[get_global_id(0)] = word >> 16 | word << 16;
}

// == bit_counts
kernel void bit_counts(global uint* out, global const uint* in, uint count, uint n) {
  global uint* row = out + get_global_id(0) * 5;
  const uint word = in[get_global_id(0)];
  uint ones = 0;
  for (uint rest = word; rest != 0; rest &= rest - 1) ++ones;
  uint length = 0;
  for (uint rest = word; rest != 0; rest >>= 1) ++length;
  uint trailing = 32;
  for (uint rest = word; rest != 0; rest <<= 1) --trailing;
  uint sums = word - (word >> 1 & 0x55555555);
  sums = (sums & 0x33333333) + (sums >> 2 & 0x33333333);
  row[0] = ones;
  row[1] = length;
  row[2] = trailing;
  row[3] = ((sums + (sums >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24;
  row[4] = word != 0 && (word & (word - 1)) == 0;
}

// == extremes
kernel void extremes(global uint* out, global const uint* in, uint count, uint n) {
  global uint* row = out + get_global_id(0) * 7;
  const uint left = in[get_global_id(0)];
  const uint right = in[get_global_id(0) + 1];
  const int first = (int)left;
  const int second = (int)right;
  const int halved = first / 2;
  row[0] = left < right ? left : right;
  row[1] = first > second ? first : second;
  row[2] = halved < 0 ? -halved : halved;
  row[3] = left > right ? left - right : right - left;
  row[4] = (first > second) - (first < second);
  row[5] = (left > right) - (left < right);
  row[6] = first >> 22 < 0 ? 0 : first >> 22 > 255 ? 255 : first >> 22;
}

// == saturation
kernel void saturation(global uint* out, global const uint* in, uint count, uint n) {
  global uint* row = out + get_global_id(0) * 5;
  const uint left = in[get_global_id(0)];
  const uint right = in[get_global_id(0) + 1];
  const int short_sum = (short)left + (short)right;
  const int char_difference = (char)left - (char)right;
  row[0] = left + right < left ? 0xffffffff : left + right;
  row[1] = left > right ? left - right : 0;
  row[2] = short_sum > 32767 ? 32767 : short_sum < -32768 ? -32768 : short_sum;
  row[3] = char_difference > 127 ? 127 : char_difference < -128 ? -128 : char_difference;
  row[4] = (uchar)(((uchar)left + (uchar)right + 1) >> 1);
}

// == overflow_checks
kernel void overflow_checks(global uint* out, global const uint* in, uint count, uint n) {
  global uint* row = out + get_global_id(0) * 4;
  const uint left = in[get_global_id(0)] >> (get_global_id(0) % 24);
  const uint right = in[get_global_id(0) + 1] >> (get_global_id(0) % 19);
  const long signed_sum = (long)(int)left + (int)right;
  row[0] = left + right < right;
  row[1] = left != 0 && left * right / left != right;
  row[2] = (ulong)left * right > 0xffffffff;
  row[3] = signed_sum < -2147483648L || signed_sum > 2147483647L;
}

// == constant_divisors
kernel void constant_divisors(global uint* out, global const uint* in, uint count, uint n) {
  global uint* row = out + get_global_id(0) * 8;
  const uint word = in[get_global_id(0)];
  const int number = (int)word;
  row[0] = word / 7;
  row[1] = word % 1000000007;
  row[2] = number / -3;
  row[3] = number / 16;
  row[4] = number % 8;
  row[5] = word % 6 == 0;
  row[6] = (short)word / 100 + (uchar)word % 10;
  row[7] = word / 0x80000001;
}

// == wide_constant_divisors
kernel void wide_constant_divisors(global uint* out, global const uint* in, uint count, uint n) {
  global uint* row = out + get_global_id(0) * 8;
  const ulong value = WIDE_INPUT;
  PUT_WIDE(row, value / 10);
  PUT_WIDE(row + 2, value % 0xffffffff00000001UL);
  PUT_WIDE(row + 4, (long)value / -7);
  PUT_WIDE(row + 6, (long)value % 4294967296L);
}

// == bit_fields
kernel void bit_fields(global uint* out, global const uint* in, uint count, uint n) {
  global uint* row = out + get_global_id(0) * 6;
  const uint word = in[get_global_id(0)];
  const uint other = in[get_global_id(0) + 1];
  const uint first = other % 32;
  const uint mask = (1u << (other >> 8) % 32) - 1;
  row[0] = word >> first & mask;
  row[1] = (int)(word << 7) >> 19;
  row[2] = (word & ~(mask << first)) | (other << first & mask << first);
  row[3] = ((word & 0x1ff) ^ 0x100) - 0x100;
  row[4] = word & -word;
  row[5] = (word & other) | (word & mask) | (other & mask);
}

// == fills_and_copies
// These loops become memset, memcpy and memmove.
kernel void fills_and_copies(global uint* out, global const uint* in, uint count, uint n) {
  global uchar* row = (global uchar*)(out + get_global_id(0) * 16);
  global const uchar* source = (global const uchar*)in + get_global_id(0);
  const uint length = in[get_global_id(0)] % 31;
  uchar staged[32];
  for (uint i = 0; i < 32; ++i) staged[i] = n;
  for (uint i = 0; i < length; ++i) staged[i] = source[i];
  for (uint i = 0; i < length; ++i) staged[i] = staged[i + 1];
  for (uint i = 0; i < 32; ++i) row[i] = staged[i];
  for (uint i = length; i > 0; --i) row[i] = row[i - 1];
  for (uint i = 0; i < length; ++i) row[33 + i] = 0;
}

// == restrict_helpers
void add_rows(global uint* restrict sums, global const uint* restrict left, global const uint* restrict right) {
  for (uint i = 0; i < 4; ++i) sums[i] = left[i] + right[i];
}

void exchange(uint* restrict first, uint* restrict second) {
  const uint kept = *first;
  *first = *second + 1;
  *second = kept * 3;
}

// The promise of `restrict` holds for one call. The next call has the same memory in another role.
kernel void restrict_helpers(global uint* out, global const uint* in, uint count, uint n) {
  global uint* row = out + get_global_id(0) * 8;
  add_rows(row, in + get_global_id(0), in + get_global_id(0));
  for (uint step = 0; step < n; ++step) add_rows(row + (step + 1) % 2 * 4, row + step % 2 * 4, in + step);
  uint cells[3] = {row[0], row[1], row[2]};
  for (uint step = 0; step < n; ++step) exchange(&cells[step % 3], &cells[(step + 1) % 3]);
  row[0] = cells[0] + cells[1] * 5 + cells[2] * 7;
}

// == restrict_between_barriers
void blend(local uint* restrict to, local const uint* restrict from, uint me, uint other) {
  to[me] = from[me] * 3 + from[other];
}

kernel void restrict_between_barriers(global uint* restrict out, global const uint* restrict in, uint count, uint n) {
  __local uint front[64];
  __local uint back[64];
  const uint me = get_local_id(0);
  front[me] = in[get_global_id(0)];
  for (uint step = 0; step < n; ++step) {
    barrier(CLK_LOCAL_MEM_FENCE);
    blend(back, front, me, me / 2);
    barrier(CLK_LOCAL_MEM_FENCE);
    blend(front, back, me, get_local_size(0) - 1 - me);
  }
  out[get_global_id(0)] = front[me];
}
