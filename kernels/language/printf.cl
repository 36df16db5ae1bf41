// See suites/language/printf. A launch makes one call, so that its output is all that there is.

// == conversions
kernel void $KERNEL(global const $T* values, uint format, uint at) {
  switch (format) {
$CASES
  }
}

// == statements
kernel void $KERNEL(global int* counter, uint which) {
  switch (which) {
$CASES
  }
}

// == pointers
constant int constant_pair[2] = {1, 2};

kernel void pointers(global int* global_pair) {
  local int local_pair[2];
  int private_pair[2];
  printf("%p\n%p\n", (global void*)global_pair, (global void*)(global_pair + 1));
  printf("%p\n%p\n", (constant void*)constant_pair, (constant void*)(constant_pair + 1));
  printf("%p\n%p\n", (local void*)local_pair, (local void*)(local_pair + 1));
  printf("%p\n%p\n", (void*)private_pair, (void*)(private_pair + 1));
}

// == many_items
kernel void many_items(global int* results) {
  const int id = get_global_id(0);
  if (id % 3 != 0) results[id] = printf("%d;", id * id);
}
