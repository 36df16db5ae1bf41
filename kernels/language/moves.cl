// Kernels that only move values, as templates for every type and width. See for_type and Moves in suites/language.

#define ROW 16
#define OWN(type) (*(global const type*)(in + get_global_id(0) * 2 * ROW))
#define OTHER(type) (*(global const type*)(in + get_global_id(0) * 2 * ROW + ROW))

// Writes one row of each item. Storing a whole vector of three would leave a fourth element undefined.
#define PUT(scalar, width, value)                              \
  PUT_##width(scalar, width, (out + get_global_id(0) * ROW), value); \
  out += get_global_size(0) * ROW
#define PUT_1(scalar, width, row, value) *row = (value)
#define PUT_2(scalar, width, row, value) *(global scalar##width*)row = (value)
#define PUT_3(scalar, width, row, value) \
  {                                      \
    const scalar##3 three = (value);     \
    row[0] = three.x;                    \
    row[1] = three.y;                    \
    row[2] = three.z;                    \
  }
#define PUT_4 PUT_2
#define PUT_8 PUT_2
#define PUT_16 PUT_2

#define NEXT_IN_GROUP ((get_local_id(0) + 1) % get_local_size(0))

// == expressions
kernel void $KERNEL(global $T* out, global const $T* in, constant $T* constants) {

  const $V a$W = OWN($V);
  const $V b$W = OTHER($V);

$STATEMENTS
}

// == vload
// Items differ in how far their pointer is from a vector's alignment, and in the offset.
kernel void $KERNEL(global $T* out, global const $T* in, constant $T* constants) {
  const size_t shift = get_global_id(0) % 16;
  const size_t offset = get_global_id(0) / 16;
  local $T shared[64];
  $T own[64];
  for (size_t i = get_local_id(0); i < 64; i += get_local_size(0)) shared[i] = in[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (size_t i = shift; i < 64; ++i) own[i] = in[i];

  PUT($T, $N, vload$N(offset, in + shift));
  PUT($T, $N, vload$N(offset, constants + shift));
  PUT($T, $N, vload$N(offset, shared + shift));
  PUT($T, $N, vload$N(offset, own + shift));

}

// == vstore
// Each item has an area in each address space, in which each width has a stretch of its own.
kernel void $KERNEL(global $T* out, global const $T* in, constant $T* constants) {
  enum { area = 180 };
  const size_t offset = get_global_id(0) / 16;
  global $T* results = out + get_global_id(0) * 3 * area;
  local $T shared[8][area];
  $T own[area];
  for (size_t i = 0; i < area; ++i) own[i] = shared[get_local_id(0)][i] = results[i];
  size_t at = get_global_id(0) % 16;

  vstore$N(OWN($V), offset, results + at);
  vstore$N(OWN($V), offset, shared[get_local_id(0)] + at);
  vstore$N(OWN($V), offset, own + at);
  at += 16 + 3 * $N;

  for (size_t i = 0; i < area; ++i) {
    results[area + i] = shared[get_local_id(0)][i];
    results[2 * area + i] = own[i];
  }
}

// == calls
typedef struct {
  char before;
  $V value;
  char after;
} Boxed_$V;
__attribute__((noinline)) $V second_$V($V first, char between, $V second) { return between == 1 ? second : first; }
__attribute__((noinline)) Boxed_$V reboxed_$V(Boxed_$V box) {
  box.after = box.before;
  return box;
}

kernel void $KERNEL(global $T* out, global const $T* in, constant $T* constants) {
  const char odd = get_global_id(0) % 2;

  const Boxed_$V box$W = {odd, second_$V(OWN($V), odd, OTHER($V)), 0};
  PUT($T, $W, reboxed_$V(box$W).value);

}

// == three_wide
kernel void $KERNEL(global $T* out, global const $T* in, constant $T* constants) {
  const size_t id = get_global_id(0);
  local $T3 shared[16];
  $T3 own[3];
  for (size_t i = 0; i < 3; ++i) own[i] = ((global const $T3*)in)[id + i];
  shared[get_local_id(0)] = own[id % 3];
  barrier(CLK_LOCAL_MEM_FENCE);
  PUT($T, 3, shared[NEXT_IN_GROUP]);
  PUT($T, 3, ((constant $T3*)constants)[id]);
  PUT($T, 3, as_$T3(OWN($T4)));
  $T3 changed = OWN($T3);
  changed.lo = OTHER($T3).even;
  PUT($T, 3, changed);
  PUT($T, 2, ($T2)(changed.hi.x, changed.odd.x));
}

// == local
kernel void $KERNEL(global $T* out, global const $T* in, constant $T* constants) {

  local $V slots$W[16];
  slots$W[get_local_id(0)] = OWN($V);

  barrier(CLK_LOCAL_MEM_FENCE);

  PUT($T, $W, slots$W[NEXT_IN_GROUP]);

}

// == private
kernel void $KERNEL(global $T* out, global const $T* in, constant $T* constants) {
  const size_t id = get_global_id(0);

  $V cells$W[3] = {OWN($V), OWN($V), OWN($V)};
  cells$W[id % 3] = OTHER($V);
  PUT($T, $W, cells$W[id / 3 % 3]);

}

// == constant
constant $V table_$V[2] = {($V)(($T)0), ($V)($COUNTING)};

kernel void $KERNEL(global $T* out, global const $T* in, constant $T* constants) {

  PUT($T, $W, *(constant $V*)(constants + get_global_id(0) * 2 * ROW));
  PUT($T, $W, table_$V[get_global_id(0) % 2]);

}

// == generic
$V exchanged_$V($V* anywhere, $V value) {
  const $V before = *anywhere;
  *anywhere = value;
  return before;
}

kernel void $KERNEL(global $T* out, global const $T* in, constant $T* constants) {
  const size_t space = get_global_id(0) % 3;

  local $V shared$W[16];
  $V own$W;
  const $V* source$W = &OWN($V);
  $V* chosen$W = space == 0 ? ($V*)&own$W : ($V*)&shared$W[get_local_id(0)];
  *chosen$W = OTHER($V);
  exchanged_$V(chosen$W, *source$W);
  PUT($T, $W, *(space == 2 ? source$W : (const $V*)chosen$W));

}

// == program_scope
global $V counting_$V = ($V)($COUNTING);
global $V zeros_$V;
global $V kept_$V[48];

kernel void $KERNEL(global $T* out, global const $T* in, constant $T* constants) {

  static global $V inner$W = ($V)($COUNTING);
  PUT($T, $W, get_global_id(0) % 3 == 0 ? counting_$V : get_global_id(0) % 3 == 1 ? inner$W : zeros_$V);
  PUT($T, $W, kept_$V[get_global_id(0)]);
  kept_$V[get_global_id(0)] = OWN($V);

}

// == arguments
kernel void $KERNEL(global $T* out

                    , $V value$W

) {

  PUT($T, $W, value$W);

}

// == live_vectors
kernel void $KERNEL(global $T* out, global const $T* in, constant $T* constants) {

  local $V slots$W[16];
  const $V own$W = OWN($V);
  slots$W[get_local_id(0)] = own$W;

  barrier(CLK_LOCAL_MEM_FENCE);

  const $V next$W = slots$W[NEXT_IN_GROUP];

  barrier(CLK_LOCAL_MEM_FENCE);

  slots$W[get_local_id(0)] = next$W;

  barrier(CLK_LOCAL_MEM_FENCE);

  PUT($T, $W, own$W);
  PUT($T, $W, slots$W[NEXT_IN_GROUP]);

}

// == async_copies
// Each group copies vectors in, out again to a second place, and lets its items read what arrived.
kernel void $KERNEL(global $T* out, global const $T* in, constant $T* constants) {
  enum { count = 19, stride = $STRIDE, area = count * stride * ROW };
  const size_t group = get_group_id(0);
  event_t arrived = 0;
  event_t left[6];
  int copies = 0;

  local $V staged$W[count];
  prefetch((global const $V*)in + group, count);
  arrived = $COPY(staged$W, (global const $V*)in + group, count, $STRIDED arrived);

  wait_group_events(1, &arrived);
  barrier(CLK_LOCAL_MEM_FENCE);

  PUT($T, $W, staged$W[get_global_id(0) % count]);

  left[copies++] = $COPY((global $V*)(out + group * area), staged$W, count, $STRIDED 0);
  out += get_num_groups(0) * area;

  wait_group_events(copies, left);
}
