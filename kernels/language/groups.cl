// Functions that the items of a work-group or sub-group call together. See suites/language/groups.

#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

#define LOCAL_INDEX ((get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0))
#define GROUP_SIZE (get_local_size(0) * get_local_size(1) * get_local_size(2))
#define ITEMS (get_num_groups(0) * GROUP_SIZE)
#define ITEM (get_group_id(0) * GROUP_SIZE + LOCAL_INDEX)

// A coordinate of the item that `common_choice` picks.
#define CHOSEN(axis, stride) (common_choice % GROUP_SIZE / (stride) % get_local_size(axis))

// One lane of a vector, which differs between items, so that together they check all lanes.
#define SOME_LANE(width, vector) \
  (vstore##width(vector, 0, lanes), lanes[ITEM % width])

// == collective
// `places` tells the host where the device put each item: its team, its lane in that, and the largest team's size.
kernel void $KERNEL(global $T* results, global uint* places, global const $T* values, global const uint* choices) {
  const size_t item = ITEM;
  places[3 * item] = $TEAM;
  places[3 * item + 1] = $LANE;
  places[3 * item + 2] = $LARGEST;
  const $T x = values[item];
  const $T addend = values[ITEMS + item];
  const $T factor = values[2 * ITEMS + item];
  const int predicate = choices[3 * item + 1];
  const uint choice = choices[3 * item + 2];
  const uint common_choice = choices[3 * (item - LOCAL_INDEX) + 2];
  $T lanes[16];
  if ($TAKESPART) {
$CALLS
  }
}

// == sub_group_ids
kernel void sub_group_ids(global uint* records) {
  global uint* record = records + ITEM * 6;
  record[0] = get_sub_group_id();
  record[1] = get_sub_group_local_id();
  record[2] = get_sub_group_size();
  record[3] = get_max_sub_group_size();
  record[4] = get_num_sub_groups();
  record[5] = get_enqueued_num_sub_groups();
}

// == barrier
// Each item passes a value to the next lane of its team, through local and then global memory.
kernel void $KERNEL(global uint* received, global uint* places, global uint* passed, global const uint* in) {
  local uint slots[64];
  const uint first = $TEAM * $LARGEST;
  const uint next = first + ($LANE + 1) % $SIZE;
  global uint* shared = passed + get_group_id(0) * 64;
  places[3 * ITEM] = $TEAM;
  places[3 * ITEM + 1] = $LANE;
  places[3 * ITEM + 2] = $LARGEST;
  slots[first + $LANE] = in[ITEM];
  $BARRIER(CLK_LOCAL_MEM_FENCE);
  shared[first + $LANE] = slots[next];
  $BARRIER(CLK_GLOBAL_MEM_FENCE, memory_scope_work_group);
  received[ITEM] = shared[next];
}
