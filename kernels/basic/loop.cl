kernel void LoopAndDoNothing(uint iterations) {
  for (uint i = 0; i < iterations; ++i) {
  }
}

// No closed form gives this result, so the loop has to run.
kernel void LoopAndRecur(uint iterations, global uint* states) {
  uint state = states[get_global_id(0)];
  for (uint i = 0; i < iterations; ++i) state = (state ^ (state >> 15)) * 0x2c1b3c6du + i;
  states[get_global_id(0)] = state;
}
