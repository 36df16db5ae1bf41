// Calls, and what they pass and return.

// == call_tree
uint leaf(uint value) { return value * 2654435761u + 1; }
uint twig(uint value) { return (value & 4) != 0 ? leaf(value) : leaf(value >> 1) + 3; }
uint bough(uint value) { return twig(value) ^ twig(value + 77); }
uint trunk(uint value) { return value % 3 == 0 ? bough(value) : bough(twig(value)) - value; }

kernel void call_tree(global uint* out, global const uint* in, uint count, uint n) {
  out[get_global_id(0)] = trunk(trunk(in[get_global_id(0)]) + n);
}

// == early_returns
int first_multiple(global const uint* values, uint length, uint factor) {
  if (factor == 0) return -2;
  for (uint i = 0; i < length; ++i) {
    if (values[i] % factor == 0) return i;
  }
  return -1;
}

kernel void early_returns(global uint* out, global const uint* in, uint count, uint n) {
  uint digest = 0;
  for (uint factor = 0; factor < 7; ++factor) digest = digest * 16 + first_multiple(in + get_global_id(0), n, factor);
  out[get_global_id(0)] = digest;
}

// == narrow_arguments
// Kept as a real call where the compiler allows, so that the calling convention is used.
__attribute__((noinline)) short narrow_sum(char a, uchar b, short c, ushort d, bool e, float f, int g, char h, uchar i,
                                           short j) {
  return (short)((a + b + c + d + e + (int)f + g % 100 + h + i + j) % 30000);
}

kernel void narrow_arguments(global uint* out, global const uint* in, uint count, uint n) {
  const uint value = in[get_global_id(0)];
  out[get_global_id(0)] = narrow_sum(value, value >> 3, value >> 5, value >> 7, value & 64, value % 512, value,
                                     value >> 24, value >> 16, value >> 9);
}

// == results_through_pointers
__attribute__((noinline)) void divide(uint dividend, uint divisor, uint* quotient, uint* rest) {
  *quotient = dividend / divisor;
  *rest += dividend % divisor;
}

kernel void results_through_pointers(global uint* out, global const uint* in, uint count, uint n) {
  uint value = in[get_global_id(0)];
  uint digits[3] = {0, 0, 0};
  while (value > 9) divide(value, 10, &value, &digits[value % 3]);
  divide(digits[0], 3, &digits[1], &digits[1]);
  out[get_global_id(0)] = value + digits[0] * 16 + digits[1] * 4096 + digits[2] * 1048576;
}

// == ids_in_callees
__attribute__((noinline)) uint position(void) { return get_group_id(0) * 1000 + get_local_id(0); }
uint own_input(global const uint* in) { return in[get_global_id(0)] + position(); }

kernel void ids_in_callees(global uint* out, global const uint* in, uint count, uint n) {
  out[get_global_id(0)] = own_input(in) ^ position();
}

// == kernel_calls_kernel
kernel void add_scaled(global uint* out, global const uint* in, uint factor) {
  out[get_global_id(0)] += in[get_global_id(0)] * factor;
}

kernel void kernel_calls_kernel(global uint* out, global const uint* in, uint count, uint n) {
  out[get_global_id(0)] = 1;
  add_scaled(out, in, n);
  if ((in[get_global_id(0)] & 2) != 0) add_scaled(out, in + 1, 3);
}
