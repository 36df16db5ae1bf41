// Private values that live across a barrier, while the memory that they came from changes.

enum { most_live_items = 64 };

// == swapped_with_mirror
kernel void swapped_with_mirror(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_live_items];
  const size_t me = get_local_id(0);
  slots[me] = in[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint opposite = slots[get_local_size(0) - 1 - me];
  barrier(CLK_LOCAL_MEM_FENCE);
  slots[me] = opposite;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = slots[me];
}

// == shifted_in_place
kernel void shifted_in_place(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_live_items + 1];
  const size_t me = get_local_id(0);
  if (me == 0) slots[0] = n;
  slots[me + 1] = in[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint left = slots[me];
  barrier(CLK_LOCAL_MEM_FENCE);
  slots[me + 1] = left;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = slots[me + 1];
}

// == source_overwritten
kernel void source_overwritten(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_live_items];
  const size_t me = get_local_id(0);
  slots[me] = in[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint first = slots[0];
  const uint parent = slots[me / 2];
  barrier(CLK_LOCAL_MEM_FENCE);
  slots[me] = n;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = first * 3 + parent + slots[me / 3];
}

// == global_source_overwritten
kernel void global_source_overwritten(global uint* out, global const uint* in, uint count, uint n) {
  const size_t id = get_global_id(0);
  const size_t first = id - get_local_id(0);
  out[id] = in[id];
  barrier(CLK_GLOBAL_MEM_FENCE);
  const uint next = out[first + (get_local_id(0) + 1) % get_local_size(0)];
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[id] = next + 1;
}

// == gathered_by_data
kernel void gathered_by_data(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_live_items];
  const uint me = get_local_id(0);
  uint value = in[get_global_id(0)];
  for (uint step = 0; step < n; ++step) {
    slots[me] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint picked = slots[value % (uint)get_local_size(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    value = value * 5 + picked;
  }
  out[get_global_id(0)] = value;
}

// == private_array
kernel void private_array(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_live_items];
  const size_t me = get_local_id(0);
  uint kept[8];
  for (uint i = 0; i < 8; ++i) kept[i] = in[get_global_id(0) * 8 + i];
  slots[me] = kept[kept[0] % 8];
  barrier(CLK_LOCAL_MEM_FENCE);
  kept[kept[1] % 8] = slots[me / 2];
  barrier(CLK_LOCAL_MEM_FENCE);
  uint digest = 0;
  for (uint i = 0; i < 8; ++i) digest = digest * 31 + kept[i];
  out[get_global_id(0)] = digest;
}

// == private_struct
typedef struct {
  uchar tag;
  ushort parts[3];
  uint total;
} Tally;

kernel void private_struct(global uint* out, global const uint* in, uint count, uint n) {
  __local Tally shared[most_live_items];
  const size_t me = get_local_id(0);
  const uint seed = in[get_global_id(0)];
  Tally mine = {(uchar)seed, {(ushort)(seed >> 4), (ushort)(seed >> 8), (ushort)(seed >> 12)}, seed * 3};
  shared[me] = mine;
  barrier(CLK_LOCAL_MEM_FENCE);
  const Tally theirs = shared[get_local_size(0) - 1 - me];
  barrier(CLK_LOCAL_MEM_FENCE);
  mine.parts[seed % 3] = theirs.parts[mine.tag % 3];
  shared[me] = mine;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = theirs.total + theirs.tag + mine.parts[0] + shared[me / 2].parts[1];
}

// == pointer_to_private
kernel void pointer_to_private(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_live_items];
  const size_t me = get_local_id(0);
  uint low = in[get_global_id(0)];
  uint high = ~low;
  uint* chosen = (low & 4) != 0 ? &low : &high;
  slots[me] = *chosen;
  barrier(CLK_LOCAL_MEM_FENCE);
  *chosen += slots[me / 2];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = low * 7 + high;
}

// == pointer_into_private_array
kernel void pointer_into_private_array(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_live_items];
  const size_t me = get_local_id(0);
  uint stack[8] = {0};
  uint* top = stack;
  for (uint step = 0; step < n && step < 8; ++step) {
    slots[me] = in[get_global_id(0) + step];
    barrier(CLK_LOCAL_MEM_FENCE);
    if ((slots[me / 2] & 2) != 0) *top++ = slots[me];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  uint digest = top - stack;
  while (top != stack) digest = digest * 31 + *--top;
  out[get_global_id(0)] = digest;
}

// == swapped_local_pointers
kernel void swapped_local_pointers(global uint* out, global const uint* in, uint count, uint n) {
  __local uint front[most_live_items];
  __local uint back[most_live_items];
  const size_t me = get_local_id(0);
  local uint* from = front;
  local uint* to = back;
  from[me] = in[get_global_id(0)];
  for (uint step = 0; step < n; ++step) {
    barrier(CLK_LOCAL_MEM_FENCE);
    to[me] = from[me] * 3 + from[(me + step) % get_local_size(0)];
    local uint* written = to;
    to = from;
    from = written;
  }
  out[get_global_id(0)] = from[me];
}

// == conditions
kernel void conditions(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_live_items];
  const size_t me = get_local_id(0);
  slots[me] = in[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  const bool is_odd = (slots[me] & 1) != 0;
  const bool beats_first = slots[me] > slots[0];
  barrier(CLK_LOCAL_MEM_FENCE);
  slots[me] = ~slots[me];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = is_odd ? slots[me / 2] : beats_first ? 1 : 2;
}

// == uniform_then_varying
// The variable is the same in every item at first, so a compiler may be tempted to keep one copy.
kernel void uniform_then_varying(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_live_items];
  const size_t me = get_local_id(0);
  uint value = n;
  slots[me] = in[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  if ((slots[me / 2] & 8) != 0) value = count;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint i = 0; i < slots[me] % 4; ++i) value += n;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = value;
}

// == transposed_in_place
kernel void transposed_in_place(global uint* out, global const uint* in, uint count, uint n) {
  __local uint tile[8][8];
  const size_t x = get_local_id(0);
  const size_t y = get_local_id(1);
  const size_t id = get_global_id(1) * get_global_size(0) + get_global_id(0);
  tile[y][x] = in[id];
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint across = tile[x % get_local_size(1)][y % get_local_size(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  tile[y][x] = across;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[id] = tile[y][x] + tile[0][x];
}
