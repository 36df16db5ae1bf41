kernel void store_sum(global uint* out, uint index, uint first, uint second) { out[index] = first + 1000 * second; }

kernel void no_arguments(void) {}

kernel void find_nulls(global int* out, global int* global_pointer, constant int* constant_pointer) {
  out[0] = global_pointer == 0 ? -1 : *global_pointer;
  out[1] = constant_pointer == 0 ? -1 : *constant_pointer;
}

// Without `restrict`, two pointers may be one.
kernel void aliases(global int* first, global int* second) {
  first[0] = 1;
  second[0] = 2;
  first[1] = first[0];
}

// Each area must be aligned for its type, and share no byte with another.
kernel void local_areas(global uint* out, local uchar* bytes, local uint16* vectors, local ushort* shorts, uint count) {
  local uint own[64];
  for (uint i = 0; i < 64; ++i) own[(i + count) % 64] = 4;
  for (uint i = 0; i < count; ++i) {
    bytes[i] = 1;
    vectors[i] = 2;
    shorts[i] = 3;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  uint4 sums = 0;
  for (uint i = 0; i < count; ++i) sums += (uint4)(bytes[i], vectors[i].s0 * vectors[i].sf, shorts[i], own[i]);
  vstore4(sums, 0, out);
  out[4] = (size_t)vectors % sizeof(uint16);
  out[5] = (size_t)shorts % sizeof(ushort);
}

// All of the table is in use, so no compiler can make it smaller.
kernel void local_table(global uint* values) {
  local uint table[100];
  for (uint i = get_local_id(0); i < 100; i += get_local_size(0)) table[i] = values[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  values[100 + get_global_id(0)] = table[table[get_local_id(0) % 100] % 100];
}

void store_group(global uint* out) {
  if (get_global_id(0) != get_global_offset(0) || get_global_id(1) != get_global_offset(1) ||
      get_global_id(2) != get_global_offset(2)) {
    return;
  }
  vstore3((uint3)(get_local_size(0), get_local_size(1), get_local_size(2)), 0, out);
}

kernel void any_group(global uint* out) { store_group(out); }

kernel __attribute__((reqd_work_group_size(GROUP_WIDTH, GROUP_HEIGHT, 1))) void required_group(global uint* out) {
  store_group(out);
}

kernel __attribute__((work_group_size_hint(4, 2, 1))) void hinted_group(global uint* out) { store_group(out); }

kernel __attribute__((vec_type_hint(uint4))) void hinted_type(global uint* out) { *out = 1; }

kernel __attribute__((vec_type_hint(float))) __attribute__((work_group_size_hint(8, 1, 1))) void two_hints(
    global uint* out) {
  *out = 2;
}
