kernel void invert(global uchar* bytes, uint stride, uint count) {
  const size_t i = get_global_id(0);
  if (i < count) bytes[i * stride] ^= 0xff;
}

typedef struct Node {
  global struct Node* next;
  uint value;
  uint total;
} Node;

// A kernel's argument cannot be a pointer to a pointer before OpenCL C 2.0.
typedef struct {
  global Node* first;
} List;

kernel void reverse_lists(global List* lists, uint count) {
  const size_t i = get_global_id(0);
  if (i >= count) return;
  global Node* reversed = 0;
  uint total = 0;
  for (global Node* node = lists[i].first; node != 0;) {
    global Node* next = node->next;
    total += node->value;
    node->total = total;
    node->next = reversed;
    reversed = node;
    node = next;
  }
  lists[i].first = reversed;
}
