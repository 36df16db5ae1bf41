// Reads the word at each index, and leaves its complement there.
kernel void visit_global(global uint* found, global uint* words, global const INDEX* indices) {
  const size_t i = get_global_id(0);
  found[i] = words[indices[i]];
  words[indices[i]] = ~found[i];
}

kernel void visit_constant(global uint* found, constant uint* words, global const INDEX* indices) {
  found[get_global_id(0)] = words[indices[get_global_id(0)]];
}

// The group fills all the words, and each work-item then sums some that others wrote.
kernel void fill_local(global uint* sums, local uint* words, uint count) {
  const uint id = get_local_id(0);
  const uint items = get_local_size(0);
  for (uint i = id; i < count; i += items) words[count - 1 - i] = (count - 1 - i) * 2654435761u;
  barrier(CLK_LOCAL_MEM_FENCE);
  uint sum = 0;
  for (uint i = id; i < count; i += items) sum = sum * 3 + words[i];
  sums[id] = sum;
}

kernel void number_items(global uint* numbers) {
  const size_t id = (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
  numbers[id] = id + get_local_size(0) * get_local_size(1) * get_local_size(2);
}

kernel void misalignments(global uint* found, global char* global_bytes, constant char* constant_bytes, uint alignment) {
  found[0] = (size_t)global_bytes % alignment;
  found[1] = (size_t)constant_bytes % alignment;
}
