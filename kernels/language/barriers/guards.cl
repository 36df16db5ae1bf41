// Control flow in which the items of a group part ways between two barriers. `count` is the number of items, so the
// bounds checks against it never fire, but no compiler can know that.

enum { most_guarded_items = 64 };

#define INDEX_IN_GROUP ((get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0))
#define INDEX_IN_LAUNCH ((get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0))

// == guarded_store
kernel void guarded_store(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_guarded_items];
  const uint me = get_local_id(0);
  slots[me] = me;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (me < n) slots[me] = in[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = slots[get_local_size(0) - 1 - me];
}

// == bounds_check_first
kernel void bounds_check_first(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_guarded_items];
  const uint me = get_local_id(0);
  if (get_global_id(0) >= count) return;
  slots[me] = me < n ? in[get_global_id(0)] : me;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = slots[me / 2];
}

// == bounds_check_inside_guard
kernel void bounds_check_inside_guard(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_guarded_items];
  const uint me = get_local_id(0);
  slots[me] = me;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (me < n) {
    if (get_global_id(0) >= count) return;
    slots[me] = in[get_global_id(0)];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = slots[get_local_size(0) - 1 - me];
}

// == bounds_check_in_else
kernel void bounds_check_in_else(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_guarded_items];
  const uint me = get_local_id(0);
  const uint value = in[get_global_id(0)];
  if ((value & 2) != 0) {
    slots[me] = value / 3;
  } else {
    if (value % count + me >= 2 * count) return;
    slots[me] = in[value % count];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = slots[me / 2] + slots[me];
}

// == bounds_check_in_loop
kernel void bounds_check_in_loop(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_guarded_items];
  const uint me = get_local_id(0);
  slots[me] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint i = 0; i < me % 5; ++i) {
    if (i > count + n) return;
    slots[me] += in[get_global_id(0) + i];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = slots[get_local_size(0) - 1 - me];
}

// == return_after_last_barrier
kernel void return_after_last_barrier(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_guarded_items];
  const uint me = get_local_id(0);
  slots[me] = in[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  if ((slots[me] & 3) == 0) return;
  out[get_global_id(0)] = slots[me / 2];
  if (me >= n) return;
  out[get_global_id(0)] += slots[0];
}

// == whole_group_returns
kernel void whole_group_returns(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_guarded_items];
  const uint me = get_local_id(0);
  slots[me] = in[get_global_id(0)];
  out[get_global_id(0)] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  if ((slots[0] + get_group_id(0)) % 2 == 0) return;
  const uint parent = slots[me / 2];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (me % 3 == 1) slots[me] += parent;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = slots[get_local_size(0) - 1 - me];
}

// == one_item_leads
kernel void one_item_leads(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_guarded_items];
  __local uint summary;
  const uint me = get_local_id(0);
  const uint size = get_local_size(0);
  slots[me] = in[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (me == n % size) {
    summary = 0;
    for (uint i = 0; i < size; ++i) summary = summary * 3 + slots[i];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  slots[me] ^= summary;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (me == size - 1) summary = slots[0];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = summary + slots[me];
}

// == divergent_switch
kernel void divergent_switch(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_guarded_items];
  const uint me = get_local_id(0);
  uint value = in[get_global_id(0)];
  slots[me] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  switch (value % 5) {
    case 0: value = slots[0]; break;
    case 1: value += slots[me / 2];  // fall through
    case 2: value *= 3; break;
    case 3:
      if (me > count) return;
      break;
    default: value = n;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  slots[me] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = slots[get_local_size(0) - 1 - me];
}

// == divergent_search
kernel void divergent_search(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_guarded_items];
  const uint me = get_local_id(0);
  const uint size = get_local_size(0);
  slots[me] = in[get_global_id(0)] % 16;
  barrier(CLK_LOCAL_MEM_FENCE);
  uint found = 0;
  for (; found < size; ++found) {
    if (found == me) continue;
    if (slots[found] == slots[me]) break;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  slots[me] = found;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = slots[me / 2] * 256 + found;
}

// == goto_before_barrier
kernel void goto_before_barrier(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_guarded_items];
  const uint me = get_local_id(0);
  uint value = in[get_global_id(0)];
  if (me >= n) goto publish;
  value = value * 3 + 1;
  if ((value & 4) != 0) goto publish;
  value = in[value % count];
publish:
  slots[me] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = slots[get_local_size(0) - 1 - me];
}

// == guards_on_each_axis
kernel void guards_on_each_axis(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_guarded_items];
  const size_t me = INDEX_IN_GROUP;
  const size_t id = INDEX_IN_LAUNCH;
  slots[me] = in[id];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(2) > 0) slots[me] += 1;
  if (get_local_id(1) == n % 2) slots[me] *= get_local_id(0) < 2 ? 3 : 5;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[id] = slots[me / 2] + slots[me];
}

// == bounds_check_in_3d
kernel void bounds_check_in_3d(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_guarded_items];
  const size_t me = INDEX_IN_GROUP;
  const size_t id = INDEX_IN_LAUNCH;
  slots[me] = in[id];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(2) > 0) slots[me] += 1;
  if (get_local_id(1) == n % 2) {
    if (id >= count) return;
    slots[me] *= 3;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[id] = slots[me / 2] + slots[me];
}

// == shared_out_loops
// The items share out fewer steps than there are items.
kernel void shared_out_loops(global uint* out, global const uint* in, uint count, uint n) {
  __local volatile uint totals[1];
  for (size_t i = get_local_id(0); i < 1; i += get_local_size(0)) totals[i] = in[get_group_id(0) + i];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = totals[0] + get_local_id(0);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (size_t i = get_local_id(0); i < 1; i += get_local_size(0)) out[count + get_group_id(0) + i] = totals[i];
}
