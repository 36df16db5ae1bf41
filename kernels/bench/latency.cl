// NONCE makes each program new to the driver's cache.
kernel void add(global uint* total, uint term) { *total += term + NONCE; }
