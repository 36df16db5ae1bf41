kernel void take_tickets(global atomic_uint* counter, global uint* tickets, uint count) {
  const size_t i = get_global_id(0);
  if (i < count) tickets[i] = atomic_fetch_add_explicit(counter, 1, memory_order_relaxed, memory_scope_all_svm_devices);
}
