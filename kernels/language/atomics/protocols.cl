// What programs build from atomics. None of these waits for another item, since items need not make progress together.

// == counting
// Long enough that groups overlap in time, even on a CPU.
kernel void counting(volatile global uint* totals, uint rounds) {
  volatile local uint own_total;
  if (get_local_id(0) == 0) own_total = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint i = 0; i < rounds; ++i) {
    atomic_inc(&totals[0]);
    atomic_add(&totals[1], i);
    atomic_add(&own_total, 3);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0) atomic_add(&totals[2], own_total);
}

// == retry_loop
// A float sum by compare-and-swap. An attempt fails only because another one succeeded.
kernel void retry_loop(volatile global uint* sum, uint rounds) {
  uint seen = 0;
  for (uint i = 0; i < rounds; ++i) {
    uint assumed;
    do {
      assumed = seen;
      seen = atomic_cmpxchg(sum, assumed, as_uint(as_float(assumed) + 1.0f));
    } while (seen != assumed);
  }
}

// == flags
kernel void flags(global uint* winners, volatile global atomic_flag* flags) {
  volatile local atomic_flag own_flag;
  volatile global atomic_flag* flag = &flags[get_group_id(0)];
  global uint* row = winners + get_global_id(0) * 4;
  for (uint round = 0; round < 2; ++round) {
    if (get_local_id(0) == 0) {
      atomic_flag_clear_explicit(flag, memory_order_relaxed, memory_scope_work_group);
      atomic_flag_clear_explicit(&own_flag, memory_order_relaxed, memory_scope_work_group);
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    row[2 * round] = !atomic_flag_test_and_set_explicit(flag, memory_order_relaxed, memory_scope_work_group);
    row[2 * round + 1] = !atomic_flag_test_and_set_explicit(&own_flag, memory_order_relaxed, memory_scope_work_group);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  }
}

// == sub_group_scope
#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif
kernel void sub_group_scope(global uint* records, volatile global atomic_uint* counters) {
  const uint counter = get_group_id(0) * get_local_size(0) + get_sub_group_id();
  records[2 * get_global_id(0)] = counter;
  records[2 * get_global_id(0) + 1] =
      atomic_fetch_add_explicit(&counters[counter], 1, memory_order_relaxed, memory_scope_sub_group);
}

// == last_one_sums
// Each item publishes a value and takes a ticket. Whoever gets the last ticket must see every value.
kernel void $KERNEL(global uint* sums, volatile global atomic_uint* tickets, global uint* published,
                    global const uint* in, uint team_size) {
  const size_t team = get_global_id(0) / team_size;
  published[get_global_id(0)] = in[get_global_id(0)];
  $RELEASE
  if (atomic_fetch_add_explicit(&tickets[team], 1, $ORDER, $SCOPE) != team_size - 1) return;
  $ACQUIRE
  uint sum = 0;
  for (uint i = 0; i < team_size; ++i) sum += published[team * team_size + i];
  sums[team] = sum;
}

// == store_order
// Two items each raise a flag and then look at the other's. In a single total order, at least one sees a raised flag.
kernel void store_order(global uint* seen, volatile global atomic_uint* raised) {
  const size_t id = get_global_id(0);
  atomic_store(&raised[id], 1);
  seen[id] = atomic_load(&raised[(id + get_global_size(0) / 2) % get_global_size(0)]);
}
