// Work that spares the bus between host and device. See suites/builtins/engine/chunk.h.

typedef struct {
  uint first;
  uint second;
  uint items;
  uint differs;
  uint found_planted;
} Comparison;

kernel void fill(global uchar* buffer, uint offset, uint items, uint first, uint step) {
  const uint i = get_global_id(0);
  if (i >= items) return;
  const uint16 places = 16 * i + (uint16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  ((global uint16*)(buffer + offset))[i] = first + step * places;
}

// Each row compares two arrays and the guards after them. One bit is flipped in the last item, which lies in the guard,
// so a comparison that ran to the end has a difference to report.
kernel void compare(global uchar* buffer, uint table, uint planted) {
  global Comparison* row = (global Comparison*)(buffer + table) + get_global_id(1);
  const uint i = get_global_id(0);
  if (i >= row->items) return;
  const bool is_last = i == row->items - 1;
  const uint16 first = ((global const uint16*)(buffer + row->first))[i] ^ (is_last ? planted : 0);
  const uint16 second = ((global const uint16*)(buffer + row->second))[i];
  const uint16 difference = first ^ second;
  const uint8 eight = difference.lo | difference.hi;
  const uint4 four = eight.lo | eight.hi;
  const uint differing_bits = four.x | four.y | four.z | four.w;
  if (differing_bits == 0) return;
  if (is_last) {
    row->found_planted = differing_bits;
  } else {
    row->differs = 1;
  }
}
