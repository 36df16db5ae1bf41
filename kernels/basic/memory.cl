kernel void MemoryCopy(global const float* from, global float* to, uint length) {
  global const float* const end = from + length;
  while (from < end) *to++ = *from++;
}

constant char greeting[] = "clrun reads constant memory";

void copy_greeting(global char* copy) {
  for (uint i = 0; i < sizeof greeting; ++i) copy[i] = greeting[i];
}

kernel void TestReadMemory(global const char* bytes, uint length, global int* sum, global char* greeting_copy) {
  int total = 0;
  for (uint i = 0; i < length; ++i) total += bytes[i];
  *sum = total;
  copy_greeting(greeting_copy);
}

// With several items, neighbouring bytes are stored by different ones.
kernel void TestWriteMemory(global char* bytes, uint first, uint length, global char* greeting_copy) {
  for (uint i = get_global_id(0); i < length; i += get_global_size(0)) bytes[first + i] = 1;
  if (get_global_id(0) == 0) copy_greeting(greeting_copy);
}

kernel void TestReadWriteMemory(global char* bytes, uint length, global char* greeting_copy) {
  for (uint i = 0; i < length; ++i) bytes[length - 1 - i] = bytes[i];
  copy_greeting(greeting_copy);
}
