// All items apply each atomic function to a counter of its own, and record what it held before.

#define OPERAND(row) operands[(row) * get_global_size(0) + get_global_id(0)]
#define BEFORE(site) before[(site) * get_global_size(0) + get_global_id(0)]
#define GROUP_COUNTER(site) counters[(site) * get_num_groups(0) + get_group_id(0)]
#define DEVICE_COUNTER(site) counters[(site) * get_num_groups(0)]

// == global
$PRAGMAS
kernel void $KERNEL(global $T* before, volatile global $ATOMIC* counters, global const $T* operands) {
$CALLS
}

// == local
$PRAGMAS
kernel void $KERNEL(global $T* before, global $T* counters, global const $T* operands) {
  volatile local $ATOMIC shared[$SITES];
  if (get_local_id(0) == 0) {
    for (size_t site = 0; site < $SITES; ++site) $INITIALIZE;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
$CALLS
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0) {
    for (size_t site = 0; site < $SITES; ++site) GROUP_COUNTER(site) = $FINAL;
  }
}
