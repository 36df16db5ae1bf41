// Algorithms in which a group works together, on its own stretch of the input. The local size is a power of two, at
// most 64.

#define ME ((uint)get_local_id(0))
#define SIZE ((uint)get_local_size(0))

// == tree_reduction
kernel void tree_reduction(global uint* out, global const uint* in) {
  local uint sums[64];
  in += get_group_id(0) * SIZE * 4;
  uint sum = 0;
  for (uint i = ME; i < SIZE * 4; i += SIZE) sum += in[i];
  sums[ME] = sum;
  for (uint stride = SIZE / 2; stride > 0; stride >>= 1) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (ME < stride) sums[ME] += sums[ME + stride];
  }
  if (ME == 0) out[get_group_id(0)] = sums[0];
}

// == unrolled_reduction
#define FOLD(stride)                                                   \
  if (SIZE > stride) {                                                 \
    if (ME < stride) best[ME] = max(best[ME], best[ME + stride]);      \
    barrier(CLK_LOCAL_MEM_FENCE);                                      \
  }

kernel void unrolled_reduction(global uint* out, global const uint4* in) {
  local uint best[64];
  const uint4 four = in[get_global_id(0)];
  best[ME] = max(max(four.x, four.y), max(four.z, four.w));
  barrier(CLK_LOCAL_MEM_FENCE);
  FOLD(32) FOLD(16) FOLD(8) FOLD(4) FOLD(2) FOLD(1)
  if (ME == 0) out[get_group_id(0)] = best[0];
}

// == index_of_minimum
typedef struct {
  float value;
  uint index;
} Candidate;

kernel void index_of_minimum(global uint* out, global const uint* in) {
  local Candidate best[64];
  const Candidate own = {in[get_global_id(0)] % 32, ME};
  best[ME] = own;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint stride = 1; stride < SIZE; stride *= 2) {
    if (ME % (2 * stride) == 0 && best[ME + stride].value < best[ME].value) best[ME] = best[ME + stride];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (ME == SIZE - 1) out[get_group_id(0)] = best[0].index;
}

// == doubling_scan
kernel void doubling_scan(global uint* out, global const uint* in) {
  local uint sums[64];
  sums[ME] = in[get_global_id(0)];
  for (uint distance = 1; distance < SIZE; distance *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint earlier = ME >= distance ? sums[ME - distance] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    sums[ME] += earlier;
  }
  out[get_global_id(0)] = sums[ME];
}

// == two_sweep_scan
kernel void two_sweep_scan(global uint2* out, global const uint2* in) {
  local uint tree[128];
  vstore2(in[get_global_id(0)], ME, tree);
  uint stride = 1;
  for (uint busy = SIZE; busy > 0; busy >>= 1, stride *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (ME < busy) tree[stride * (2 * ME + 2) - 1] += tree[stride * (2 * ME + 1) - 1];
  }
  if (ME == 0) tree[2 * SIZE - 1] = 0;
  for (uint busy = 1; busy <= SIZE; busy *= 2) {
    stride >>= 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (ME < busy) {
      const uint left = stride * (2 * ME + 1) - 1;
      const uint kept = tree[left];
      tree[left] = tree[left + stride];
      tree[left + stride] += kept;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = vload2(ME, tree);
}

// == bitonic_sort
kernel void bitonic_sort(global uint* out, global const uint* in) {
  local uint keys[64];
  keys[ME] = in[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint run = 2; run <= SIZE; run <<= 1) {
    for (uint distance = run >> 1; distance > 0; distance >>= 1) {
      const uint own = keys[ME];
      const uint partner = keys[ME ^ distance];
      const bool takes_smaller = ((ME & run) == 0) == ((ME & distance) == 0);
      barrier(CLK_LOCAL_MEM_FENCE);
      keys[ME] = takes_smaller ? min(own, partner) : max(own, partner);
      barrier(CLK_LOCAL_MEM_FENCE);
    }
  }
  out[get_global_id(0)] = keys[ME];
}

// == odd_even_sort
void order(local uint* pair) {
  const uint first = pair[0];
  if (first <= pair[1]) return;
  pair[0] = pair[1];
  pair[1] = first;
}

kernel void odd_even_sort(global uint* out, global const uint* in) {
  local uint keys[64];
  keys[ME] = in[get_global_id(0)];
  for (uint phase = 0; phase < SIZE; ++phase) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (ME % 2 != phase % 2 || ME + 1 == SIZE) continue;
    order(keys + ME);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = keys[ME];
}

// == radix_sort
// By the low four bits, keeping the order of equal keys.
uint count_before(local uint* counts, uint own, uint* total) {
  counts[ME] = own;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint distance = 1; distance < SIZE; distance *= 2) {
    uint sum = counts[ME];
    if (ME >= distance) sum += counts[ME - distance];
    barrier(CLK_LOCAL_MEM_FENCE);
    counts[ME] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  *total = counts[SIZE - 1];
  return counts[ME] - own;
}

kernel void radix_sort(global uint* out, global const uint* in) {
  local uint counts[64];
  local uint keys[64];
  uint key = in[get_global_id(0)];
  for (uint bit = 0; bit < 4; ++bit) {
    const bool is_zero = (key >> bit & 1) == 0;
    uint zeros;
    const uint zeros_before = count_before(counts, is_zero, &zeros);
    keys[is_zero ? zeros_before : zeros + ME - zeros_before] = key;
    barrier(CLK_LOCAL_MEM_FENCE);
    key = keys[ME];
  }
  out[get_global_id(0)] = key;
}

// == histogram
kernel void histogram(global uint* out, global const uchar4* in) {
  local uint bins[32];
  for (uint bin = ME; bin < 32; bin += SIZE) bins[bin] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  const uchar4 pixel = in[get_global_id(0)] >> (uchar4)3;
  atomic_inc(&bins[pixel.x]);
  atomic_inc(&bins[pixel.y]);
  atomic_inc(&bins[pixel.z]);
  atomic_inc(&bins[pixel.w]);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint bin = ME; bin < 32; bin += SIZE) out[get_group_id(0) * 32 + bin] = bins[bin];
}

// == walsh_transform
// The butterflies of an FFT, with twiddle factors that are all exact.
kernel void walsh_transform(global uint* out, global const uint* in) {
  local uint points[128];
  vstore2(vload2(get_global_id(0), in), ME, points);
  for (uint span = SIZE; span > 0; span /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint low = ME / span * 2 * span + ME % span;
    const uint2 pair = (uint2)(points[low], points[low + span]);
    points[low] = pair.x + pair.y;
    points[low + span] = pair.x - pair.y;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  vstore2(vload2(ME, points), get_global_id(0), out);
}

// == smoothing
// Three sweeps of a stencil, with the edges held.
kernel void smoothing(global uint* out, global const uint* in) {
  local uint cells[64 + 2];
  local uint* own = cells + ME + 1;
  *own = in[get_global_id(0)];
  if (ME == 0) own[-1] = 0;
  if (ME == SIZE - 1) own[1] = 0;
  for (int sweep = 0; sweep < 3; ++sweep) {
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint smoothed = own[-1] + 2 * own[0] + own[1];
    barrier(CLK_LOCAL_MEM_FENCE);
    *own = smoothed;
  }
  out[get_global_id(0)] = *own;
}

// == fft
// Stockham's arrangement, in place: all items read, and then all write.
float2 complex_product(float2 left, float2 right) { return left.xx * right + left.yy * (float2)(-right.y, right.x); }

kernel void fft(global float2* out, global const float2* in, constant float2* twiddles) {
  local float2 points[128];
  event_t loaded = async_work_group_copy(points, in + get_group_id(0) * 2 * SIZE, 2 * SIZE, 0);
  wait_group_events(1, &loaded);
  for (uint span = 1; span <= SIZE; span *= 2) {
    const uint phase = ME & (span - 1);
    const float2 even = points[ME];
    const float2 odd = complex_product(points[ME + SIZE], twiddles[phase * (SIZE / span)]);
    barrier(CLK_LOCAL_MEM_FENCE);
    points[2 * ME - phase] = even + odd;
    points[2 * ME - phase + span] = even - odd;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out += get_group_id(0) * 2 * SIZE;
  out[ME] = points[ME];
  out[ME + SIZE] = points[ME + SIZE];
}
