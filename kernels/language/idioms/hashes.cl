// Hashes, random number generators and multi-word arithmetic. Each item works alone on its own stretch of the input.

uint turned_left(uint word, uint distance) { return word << distance | word >> (32 - distance); }

// == fnv1a
kernel void fnv1a(global uint* out, global const uint* in, uint count, uint n) {
  global const uchar* text = (global const uchar*)in + get_global_id(0);
  uint hash = 2166136261u;
  for (uint i = 0; i < get_global_id(0) % 23; ++i) hash = (hash ^ text[i]) * 16777619;
  out[get_global_id(0)] = hash;
}

// == crc32
kernel void crc32(global uint* out, global const uint* in, uint count, uint n) {
  global const uchar* text = (global const uchar*)in + get_global_id(0);
  uint crc = 0xffffffff;
  for (uint i = 0; i < n; ++i) {
    crc ^= text[i];
    for (uint bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (0xedb88320 & -(crc & 1));
  }
  out[get_global_id(0)] = ~crc;
}

// == murmur3
kernel void murmur3(global uint* out, global const uint* in, uint count, uint n) {
  uint hash = get_global_id(0);
  for (uint i = 0; i < n; ++i) {
    hash ^= turned_left(in[get_global_id(0) + i] * 0xcc9e2d51, 15) * 0x1b873593;
    hash = turned_left(hash, 13) * 5 + 0xe6546b64;
  }
  hash ^= 4 * n;
  hash = (hash ^ hash >> 16) * 0x85ebca6b;
  hash = (hash ^ hash >> 13) * 0xc2b2ae35;
  out[get_global_id(0)] = hash ^ hash >> 16;
}

// == sha1
kernel void sha1(global uint* out, global const uint* in, uint count, uint n) {
  const uint start[5] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0};
  uint words[16];
  uint state[5];
  for (uint i = 0; i < 16; ++i) words[i] = in[get_global_id(0) + i];
  for (uint i = 0; i < 5; ++i) state[i] = start[i];
  for (uint i = 0; i < 80; ++i) {
    if (i >= 16) {
      words[i % 16] = turned_left(words[(i - 3) % 16] ^ words[(i - 8) % 16] ^ words[(i - 14) % 16] ^ words[i % 16], 1);
    }
    const uint parity = state[1] ^ state[2] ^ state[3];
    const uint mixed = i < 20   ? ((state[1] & state[2]) | (~state[1] & state[3])) + 0x5a827999
                       : i < 40 ? parity + 0x6ed9eba1
                       : i < 60 ? ((state[1] & state[2]) | (state[3] & (state[1] | state[2]))) + 0x8f1bbcdc
                                : parity + 0xca62c1d6;
    const uint next = turned_left(state[0], 5) + mixed + state[4] + words[i % 16];
    state[4] = state[3];
    state[3] = state[2];
    state[2] = turned_left(state[1], 30);
    state[1] = state[0];
    state[0] = next;
  }
  for (uint i = 0; i < 5; ++i) out[get_global_id(0) * 5 + i] = start[i] + state[i];
}

// == philox
kernel void philox(global uint* out, global const uint* in, uint count, uint n) {
  uint left = get_global_id(0);
  uint right = n;
  uint key = in[get_global_id(0)];
  for (uint i = 0; i < 10; ++i) {
    const ulong product = (ulong)left * 0xd256d193;
    left = (uint)(product >> 32) ^ key ^ right;
    right = (uint)product;
    key += 0x9e3779b9;
  }
  out[get_global_id(0) * 2] = left;
  out[get_global_id(0) * 2 + 1] = right;
}

// == carry_chains
kernel void carry_chains(global uint* out, global const uint* in, uint count, uint n) {
  global const uint* left = in + get_global_id(0) * 4;
  global const uint* right = left + 5;
  global uint* row = out + get_global_id(0) * 10;
  uint carry = 0;
  uint borrow = 0;
  for (uint i = 0; i < 4; ++i) {
    const uint partial = left[i] + carry;
    const uint sum = partial + right[i];
    carry = (partial < carry) | (sum < partial);
    row[i] = sum;
    row[5 + i] = left[i] - right[i] - borrow;
    borrow = borrow != 0 ? left[i] <= right[i] : left[i] < right[i];
  }
  row[4] = carry;
  row[9] = borrow;
}

// == long_multiplication
kernel void long_multiplication(global uint* out, global const uint* in, uint count, uint n) {
  global const uint* left = in + get_global_id(0) * 4;
  global const uint* right = left + 5;
  uint product[8] = {0};
  for (uint i = 0; i < 4; ++i) {
    ulong carry = 0;
    for (uint j = 0; j < 4; ++j) {
      carry += (ulong)left[i] * right[j] + product[i + j];
      product[i + j] = (uint)carry;
      carry >>= 32;
    }
    product[i + 4] = (uint)carry;
  }
  for (uint i = 0; i < 8; ++i) out[get_global_id(0) * 8 + i] = product[i];
}

// == long_division
kernel void long_division(global uint* out, global const uint* in, uint count, uint n) {
  global const uint* dividend = in + get_global_id(0) * 4;
  global uint* row = out + get_global_id(0) * 5;
  const uint divisor = dividend[4] >> get_global_id(0) % 32 | 1;
  ulong rest = 0;
  for (int i = 3; i >= 0; --i) {
    rest = rest << 32 | dividend[i];
    row[i] = (uint)(rest / divisor);
    rest %= divisor;
  }
  row[4] = (uint)rest;
}

// == modular_power
kernel void modular_power(global uint* out, global const uint* in, uint count, uint n) {
  const uint modulus = in[get_global_id(0) + 2] | 3;
  uint base = in[get_global_id(0)] % modulus;
  uint power = 1;
  for (uint exponent = in[get_global_id(0) + 1]; exponent != 0; exponent >>= 1) {
    if ((exponent & 1) != 0) power = (ulong)power * base % modulus;
    base = (ulong)base * base % modulus;
  }
  out[get_global_id(0)] = power;
}
