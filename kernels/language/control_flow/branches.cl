// Branches, switches and goto, on conditions that differ between items.

uint record(uint* trace, uint mark, uint result) {
  *trace = *trace * 8 + mark;
  return result;
}

// == if_chains
kernel void if_chains(global uint* out, global const uint* in, uint count, uint n) {
  const uint value = in[get_global_id(0)];
  uint result = n;
  if (value % 7 == 0) {
    result = in[value % count];
  } else if ((int)value < 0) {
    if ((value & 16) != 0) result += value >> 3;
  } else if (value % 3 == 1) {
    if ((value & 32) != 0) return;
    result = value / (n + 1);
  } else {
    result -= value;
  }
  out[get_global_id(0)] = result;
}

// == short_circuits
kernel void short_circuits(global uint* out, global const uint* in, uint count, uint n) {
  const uint bits = in[get_global_id(0)] >> 4;
  uint trace = 0;
  const bool first = (record(&trace, 1, bits & 1) && record(&trace, 2, bits & 2)) || record(&trace, 3, bits & 4);
  const bool second = !(record(&trace, 4, bits & 8) || record(&trace, 5, bits & 16)) && record(&trace, 6, bits & 32);
  const uint third = (bits & 64) != 0 ? record(&trace, 7, 1) : (record(&trace, 0, 1), 0u);
  out[get_global_id(0)] = trace * 8 + first * 4 + second * 2 + third;
}

// == guarded_division
// The division and the load would be undefined if they were hoisted out of their guards.
kernel void guarded_division(global uint* out, global const uint* in, uint count, uint n) {
  const uint value = in[get_global_id(0)];
  const int divisor = (int)(value % 5) - 2;
  const int dividend = (value & 64) != 0 ? -2147483647 - 1 : (int)value;
  const int quotient = divisor == 0 || divisor == -1 ? 1 : dividend / divisor;
  out[get_global_id(0)] = (uint)quotient + (value < count ? in[value] : n);
}

// == dense_switch
kernel void dense_switch(global uint* out, global const uint* in, uint count, uint n) {
  uint value = in[get_global_id(0)];
  switch (get_global_id(0) % 11) {
    case 0: value += 3;  // fall through
    case 1: value *= 5;  // fall through
    case 2: value ^= n; break;
    default: value = ~value;  // fall through
    case 3:
    case 4: value >>= 2; break;
    case 5: return;
    case 6: break;
    case 8: value = in[value % count];
  }
  out[get_global_id(0)] = value;
}

// == table_switch
// An optimiser turns this into a table in constant memory.
int days_in(uint month) {
  switch (month) {
    case 1: return 31;
    case 2: return 28;
    case 3: return 31;
    case 4: return 30;
    case 5: return 31;
    case 6: return 30;
    case 7: return 31;
    case 8: return 31;
    case 9: return 30;
    case 10: return 31;
    case 11: return 30;
    case 12: return 31;
    default: return -1;
  }
}

kernel void table_switch(global uint* out, global const uint* in, uint count, uint n) {
  out[get_global_id(0)] = days_in(in[get_global_id(0)] % 15);
}

// == sparse_switch
kernel void sparse_switch(global uint* out, global const uint* in, uint count, uint n) {
  const uint value = in[get_global_id(0)];
  uint result = 0;
  switch ((int)(value & 0x80010003)) {
    case -2147483647 - 1: result = 1; break;
    case -2147418109: result = value; break;
    case 0: result = 3; break;
    case 2: result = n; break;
    case 65537: result = in[value % count]; break;
  }
  switch ((char)(value & 0x83)) {
    case -128: result += 100; break;
    case -125: result *= 3; break;
    case 1: result ^= 0xff00; break;
  }
  out[get_global_id(0)] = result;
}

// == wide_switch
kernel void wide_switch(global uint* out, global const uint* in, uint count, uint n) {
  const uint value = in[get_global_id(0)];
  uint result = value;
  switch ((ulong)(value % 3) << 32 | (value >> 8) % 2) {
    case 0: result = 1; break;
    case 1: result += n; break;
    case 0x100000000UL: result *= 3; break;
    case 0x200000001UL: result = in[value % count]; break;
  }
  out[get_global_id(0)] = result;
}

// == interpreter
kernel void interpreter(global uint* out, global const uint* in, uint count, uint n) {
  uint accumulator = get_global_id(0);
  uint saved = n;
  for (uint at = 0; at < 24; ++at) {
    const uint instruction = in[get_global_id(0) + at];
    switch (instruction % 7) {
      case 0: continue;
      case 1: accumulator += instruction; break;
      case 2: saved = accumulator; continue;
      case 3: at += accumulator % 3; break;
      case 4:
        switch (accumulator % 3) {
          case 0: accumulator = saved; break;
          case 1: continue;
          default: saved += 7;
        }
        break;
      case 5:
        if (accumulator % 8 == 0) goto halt;
        // fall through
      default: accumulator *= 5;
    }
    accumulator ^= at;
  }
halt:
  out[get_global_id(0)] = accumulator + saved;
}

// == goto_cleanup
kernel void goto_cleanup(global uint* out, global const uint* in, uint count, uint n) {
  const uint bits = in[get_global_id(0)] >> 4;
  uint trace = 0;
  if (record(&trace, 1, bits % 4 == 0)) goto undo_nothing;
  if (record(&trace, 2, bits % 3 == 0)) goto undo_first;
  if (record(&trace, 3, bits % 5 < 2)) goto undo_second;
  record(&trace, 4, 0);
undo_second:
  record(&trace, 5, 0);
undo_first:
  record(&trace, 6, 0);
undo_nothing:
  out[get_global_id(0)] = trace;
}

// == goto_out_of_loops
kernel void goto_out_of_loops(global uint* out, global const uint* in, uint count, uint n) {
  uint state = in[get_global_id(0)];
  uint retries = 0;
retry:
  for (uint row = 0; row < 4; ++row) {
    for (uint column = 0; column < n; ++column) {
      state = state * 1664525 + 1013904223;
      if (state >> 28 == 0) goto found;
      if (state >> 28 == 1 && ++retries < 3) goto retry;
      if (state >> 28 < 5) goto next_row;
    }
    state += row;
  next_row:;
  }
  state = ~state;
found:
  out[get_global_id(0)] = state + retries;
}
