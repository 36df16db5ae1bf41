uint take_by_exchange(global atomic_uint* counter) {
  uint ticket = 0;
  while (!atomic_compare_exchange_strong_explicit(counter, &ticket, ticket + 1, memory_order_relaxed,
                                                  memory_order_relaxed, memory_scope_all_svm_devices)) {
  }
  return ticket;
}

// Few items take theirs by exchange, since each of those may have to try again for every other.
kernel void take_tickets(global atomic_uint* counter, global uint* tickets, uint count) {
  const size_t i = get_global_id(0);
  if (i >= count) return;
  tickets[i] = i % (count / 100) == 1
                   ? take_by_exchange(counter)
                   : atomic_fetch_add_explicit(counter, 1, memory_order_relaxed, memory_scope_all_svm_devices);
}
