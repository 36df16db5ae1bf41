// Address spaces as the host sets them up: through arguments, and in variables that outlive a launch.

// == aliased_arguments
// The host passes one buffer three times.
kernel void aliased_arguments(global uint* first, global uint* second, global const uint* source) {
  const size_t id = get_global_id(0);
  const uint before = source[id];
  first[id] = before + 1;
  second[id] += source[id];
  first[id] ^= source[id] >> 3;
}

// == local_arguments
// Three arguments of awkward sizes and two variables, none of which may overlap another.
kernel void local_arguments(global uint* out, local uchar* bytes, local uint4* vectors, local ushort* pairs) {
  local uint words[64];
  local uchar last;
  const uint me = get_local_id(0);
  const uint id = get_global_id(0);
  bytes[me] = id;
  vectors[me] = (uint4)(id, 2 * id, 3 * id, 4 * id);
  pairs[me] = 5 * id;
  words[me] = 6 * id;
  if (me == 0) last = 7;
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint other = get_local_size(0) - 1 - me;
  const uint4 vector = vectors[other];
  const uint misalignment = (size_t)vectors % sizeof(uint4) + (size_t)pairs % sizeof(ushort);
  out[id] = bytes[other] + vector.x + vector.y + vector.z + vector.w + pairs[other] + words[other] + last + misalignment;
}

// == large_local
kernel void large_local(global uint* sums, local uint* words, uint length) {
  for (uint i = get_local_id(0); i < length; i += get_local_size(0)) words[i] = i * i + get_group_id(0);
  barrier(CLK_LOCAL_MEM_FENCE);
  uint sum = 0;
  for (uint i = get_local_id(0); i < length; i += get_local_size(0)) sum = sum * 3 + words[length - 1 - i];
  sums[get_global_id(0)] = sum;
}

// == large_constant
kernel void large_constant(global uint* out, constant uint* table, global const uint* indices) {
  out[get_global_id(0)] = table[indices[get_global_id(0)]];
}

// == generic_casts
// Bit 0, 1 or 2 says that the cast to global, local or private memory gave the pointer back.
uint space_of(uint* pointer) {
  return (to_global(pointer) == pointer) | (to_local(pointer) == pointer) << 1 | (to_private(pointer) == pointer) << 2;
}

kernel void generic_casts(global uint* out) {
  local uint shared[64];
  uint own = 0;
  const size_t id = get_global_id(0);
  uint* pointers[3] = {&out[id], &shared[get_local_id(0)], &own};
  uint* chosen = pointers[id % 3];
  *chosen = space_of(chosen);
  mem_fence(get_fence(chosen));
  out[id] = id % 3 == 0 ? *(global uint*)chosen : id % 3 == 1 ? *(local uint*)chosen : *(private uint*)chosen;
}

// == shared_variables
typedef struct {
  uchar mark;
  uint totals[64];
} Ledger;

global Ledger ledger = {3, {10, 20}};
global uint* global second_total = &ledger.totals[1];

uint launches_before(size_t id) {
  static global uint launches[64];
  return launches[id]++;
}

kernel void add_to_ledger(uint amount) {
  const size_t id = get_global_id(0);
  ledger.totals[id] += amount * id + launches_before(id);
}

kernel void shared_variables(global uint* out) {
  const size_t id = get_global_id(0);
  out[id] = (second_total - 1)[id] + ledger.mark * launches_before(id);
}
