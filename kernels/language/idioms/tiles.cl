// Algorithms on a square matrix whose side is no multiple of the tile's. A group is a square of at most 8 by 8.

#define TILE ((int)get_local_size(0))

// == transpose
kernel void transpose(global float* out, global const float* in, int side) {
  local float tile[8][8 + 1];
  const int x = get_local_id(0);
  const int y = get_local_id(1);
  const int left = get_group_id(0) * TILE;
  const int top = get_group_id(1) * TILE;
  if (left + x < side && top + y < side) tile[y][x] = in[(top + y) * side + left + x];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (top + x >= side || left + y >= side) return;
  out[(left + y) * side + top + x] = tile[x][y];
}

// == matrix_product
kernel void matrix_product(global float* restrict out, global const float* restrict in, int side) {
  local float lefts[8][8];
  local float rights[8][8];
  const int x = get_local_id(0);
  const int y = get_local_id(1);
  const int column = get_global_id(0);
  const int row = get_global_id(1);
  float sum = 0;
  for (int start = 0; start < side; start += TILE) {
    lefts[y][x] = row < side && start + x < side ? in[row * side + start + x] : 0;
    rights[y][x] = column < side && start + y < side ? in[(start + y) * side + column] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = 0; i < TILE; ++i) sum += lefts[y][i] * rights[i][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (row < side && column < side) out[row * side + column] = sum;
}

// == blocked_product
// Each item keeps a block of two rows by four columns in registers.
void accumulate(float4* restrict sums, global const float* restrict lefts, float4 rights, int side) {
#pragma unroll
  for (int i = 0; i < 2; ++i) sums[i] += lefts[i * side] * rights;
}

kernel void blocked_product(global float* out, global const float* in, int side) {
  const int column = get_global_id(0) * 4;
  const int row = get_global_id(1) * 2;
  if (column >= side || row >= side) return;
  float4 sums[2] = {(float4)0.0f, (float4)0.0f};
  for (int i = 0; i < side; ++i) accumulate(sums, in + row * side + i, vload4(0, in + i * side + column), side);
  for (int i = 0; i < 2; ++i) vstore4(sums[i], 0, out + (row + i) * side + column);
}

// == convolution
// A tile with a halo, and edges that repeat.
constant float weights[3][3] = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}};

kernel void convolution(global float* out, global const float* in, int side) {
  local float tile[10][10];
  const int2 me = (int2)(get_local_id(0), get_local_id(1));
  const int2 corner = (int2)(get_group_id(0), get_group_id(1)) * TILE;
  for (int y = me.y; y < TILE + 2; y += TILE) {
    for (int x = me.x; x < TILE + 2; x += TILE) {
      const int2 at = clamp(corner + (int2)(x, y) - 1, 0, side - 1);
      tile[y][x] = in[at.y * side + at.x];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  const int2 at = corner + me;
  if (any(at >= side)) return;
  float sum = 0;
  for (int y = 0; y < 3; ++y) {
    for (int x = 0; x < 3; ++x) sum += weights[y][x] * tile[me.y + y][me.x + x];
  }
  out[at.y * side + at.x] = sum;
}
