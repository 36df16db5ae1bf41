// Each item writes a record of what the work-item functions told it. See suites/language/work_items.

#if defined(__opencl_c_int64) || !defined(__EMBEDDED_PROFILE__)
typedef ulong Answer;
#else
typedef uint Answer;
#endif

// Where the item's record is. Wrong ids leave records unwritten, and cannot reach outside the buffer.
size_t record_index(uint items) {
  size_t index = 0;
  for (uint axis = get_work_dim(); axis-- > 0;) {
    index = index * get_global_size(axis) + get_global_id(axis) - get_global_offset(axis);
  }
  return min(index, (size_t)items - 1);
}

#define ANSWER(function, axis) *record++ = function(axis)
#define ANSWER_ALL(axis)            \
  ANSWER(get_global_id, axis);      \
  ANSWER(get_global_size, axis);    \
  ANSWER(get_global_offset, axis);  \
  ANSWER(get_local_id, axis);       \
  ANSWER(get_local_size, axis);     \
  ANSWER(get_group_id, axis);       \
  ANSWER(get_num_groups, axis)

// == ids
kernel $ATTRIBUTE void $KERNEL(global Answer* records, uint items, uint length) {
  global Answer* record = records + record_index(items) * length;
  *record++ = get_work_dim();
  $ANSWERS
}

// == out_of_range
// The dimensions are given both ways, since a compiler may answer a constant one by itself.
kernel void $KERNEL(global Answer* records, global const uint* axes) {
  global Answer* record = records + get_global_id(0) * 12;
  for (uint i = 0; i < 6; ++i) ANSWER($FUNCTION, axes[i]);
  ANSWER($FUNCTION, 1);
  ANSWER($FUNCTION, 2);
  ANSWER($FUNCTION, 3);
  ANSWER($FUNCTION, 4);
  ANSWER($FUNCTION, 1000);
  ANSWER($FUNCTION, 0xffffffff);
}

// == many_groups
kernel void many_groups(global uint* group_ids, uint axis, uint groups) {
  group_ids[min(get_global_id(axis), (size_t)groups - 1)] = get_num_groups(axis) - get_group_id(axis);
}
