// Barriers in loops, branches and called functions. Either every item of a group reaches a barrier, or none does.
// `count` is the number of items, so no local id is ever as large.

enum { most_placed_items = 64 };

// Every item of the group must call this.
uint passed_along(local uint* slots, uint value, uint distance) {
  slots[get_local_id(0)] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint received = slots[(get_local_id(0) + distance) % get_local_size(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  return received;
}

// == counted_loop
kernel void counted_loop(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_placed_items];
  uint value = in[get_global_id(0)];
  for (uint step = 0; step < n; ++step) value = value * 3 + passed_along(slots, value, step + 1);
  out[get_global_id(0)] = value;
}

// == nested_loops
kernel void nested_loops(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_placed_items];
  uint value = in[get_global_id(0)];
  for (uint outer = 0; outer < n; ++outer) {
    for (uint inner = outer; inner > 0; inner /= 2) value ^= passed_along(slots, value + inner, inner);
    for (uint own = 0; own < value % 3; ++own) value += 3 * outer;
  }
  out[get_global_id(0)] = value;
}

// == loop_until_agreed
kernel void loop_until_agreed(global uint* out, global const uint* in, uint count, uint n) {
  __local uint remaining[most_placed_items];
  const uint me = get_local_id(0);
  uint value = in[get_global_id(0)] % 1000;
  uint passes = 0;
  bool anyone_left;
  do {
    remaining[me] = value /= 3;
    barrier(CLK_LOCAL_MEM_FENCE);
    anyone_left = false;
    for (uint i = 0; i < get_local_size(0); ++i) anyone_left |= remaining[i] != 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    passes += value + 1;
  } while (anyone_left);
  out[get_global_id(0)] = passes;
}

// == break_and_continue
kernel void break_and_continue(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_placed_items];
  uint value = in[get_global_id(0)];
  for (uint step = 0;; ++step) {
    value += passed_along(slots, value, 1);
    if (step == n + get_group_id(0)) break;
    if ((in[step] & 2) != 0) continue;
    value ^= passed_along(slots, value >> 1, 2);
  }
  out[get_global_id(0)] = value;
}

// == divergent_continue
kernel void divergent_continue(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_placed_items];
  uint value = in[get_global_id(0)];
  uint step = 0;
  while (step++ < n) {
    const uint received = passed_along(slots, value, step);
    if ((received & 4) != 0) continue;
    value += received;
    if (get_local_id(0) < step) continue;
    value *= 5;
  }
  out[get_global_id(0)] = value;
}

// == one_branch
kernel void one_branch(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_placed_items];
  uint value = in[get_global_id(0)];
  if ((get_group_id(0) + n) % 2 == 0) value += passed_along(slots, value, 1);
  if (get_local_id(0) % 3 == 0) value *= 7;
  out[get_global_id(0)] = value;
}

// == both_branches
kernel void both_branches(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_placed_items];
  uint value = in[get_global_id(0)];
  for (uint step = 0; step < n; ++step) {
    if ((in[get_group_id(0) + step] & 2) != 0) {
      value += passed_along(slots, value, 1);
    } else {
      value = passed_along(slots, value * 3, 2) ^ step;
    }
  }
  out[get_global_id(0)] = value;
}

// == switch_cases
kernel void switch_cases(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_placed_items];
  uint value = in[get_global_id(0)];
  switch ((get_group_id(0) + n) % 4) {
    case 0: value += passed_along(slots, value, 1);  // fall through
    case 1: value ^= passed_along(slots, value, 2); break;
    case 2: value *= 3; break;
    default: value = passed_along(slots, ~value, 3);
  }
  out[get_global_id(0)] = value;
}

// == uniform_only_at_run_time
// The condition is made from the local id, yet is true in every item.
kernel void uniform_only_at_run_time(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_placed_items];
  uint value = in[get_global_id(0)];
  if (get_local_id(0) < count) value += passed_along(slots, value, n);
  for (uint i = get_local_id(0); i < 3 * get_local_size(0); i += get_local_size(0)) {
    value ^= passed_along(slots, value + i, 1);
  }
  out[get_global_id(0)] = value;
}

// == unreached_in_guard
kernel void unreached_in_guard(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_placed_items];
  const uint me = get_local_id(0);
  slots[me] = in[get_global_id(0)];
  if (me % 4 < n % 4) {
    slots[me] += 5;
    if (me >= count) barrier(CLK_LOCAL_MEM_FENCE);
    slots[me] *= 3;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = slots[get_local_size(0) - 1 - me];
}

// == unreached_in_divergent_loop
kernel void unreached_in_divergent_loop(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_placed_items];
  uint value = in[get_global_id(0)];
  for (uint left = value % 7 + 1; left > 0; --left) {
    value = value * 3 + left;
    if (n > count + 100) value = passed_along(slots, value, 1);
  }
  out[get_global_id(0)] = value;
}

// == unreached_in_empty_loop
kernel void unreached_in_empty_loop(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_placed_items];
  uint value = in[get_global_id(0)];
  if ((value & 2) != 0) {
    for (uint i = count + get_local_id(0); i < count; ++i) value += passed_along(slots, value, i);
    value = in[value % count];
  }
  out[get_global_id(0)] = value + passed_along(slots, value, n);
}

// == nested_calls
uint passed_twice(local uint* slots, uint value, uint distance) {
  if (distance == 0) return value;
  return passed_along(slots, passed_along(slots, value, distance) + 1, 1);
}

void add_passed(local uint* slots, uint* value, uint distance) { *value += passed_twice(slots, *value, distance); }

kernel void nested_calls(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_placed_items];
  uint value = in[get_global_id(0)];
  add_passed(slots, &value, n);
  add_passed(slots, &value, get_group_id(0));
  out[get_global_id(0)] = value;
}

// == goto_loop
kernel void goto_loop(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_placed_items];
  uint value = in[get_global_id(0)];
  uint step = 0;
again:
  if (step == n) goto done;
  value += passed_along(slots, value, ++step);
  goto again;
done:
  out[get_global_id(0)] = value;
}

// == local_and_global_fences
kernel void local_and_global_fences(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_placed_items];
  const size_t me = get_local_id(0);
  const size_t opposite = get_local_size(0) - 1 - me;
  global uint* shared = out + get_group_id(0) * get_local_size(0);
  uint value = in[get_global_id(0)];
  for (uint step = 0; step <= n; ++step) {
    slots[me] = value;
    shared[me] = value * 3;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    value += slots[opposite] ^ shared[me / 2];
    barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
  }
  shared[opposite] = value;
  barrier(CLK_GLOBAL_MEM_FENCE);
  shared[me] += me;
}

// == memory_fences
kernel void memory_fences(global uint* out, global const uint* in, uint count, uint n) {
  __local uint slots[most_placed_items];
  const size_t me = get_local_id(0);
  slots[me] = in[get_global_id(0)];
  write_mem_fence(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = slots[me];
  // Unlike a barrier, a fence need not be reached by the whole group.
  if ((slots[me] & 2) != 0) {
    mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    slots[me] += n;
  }
  read_mem_fence(CLK_GLOBAL_MEM_FENCE);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] += slots[me / 2];
}
