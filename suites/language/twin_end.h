#pragma GCC diagnostic pop

#undef kernel
#undef global
#undef local
#undef __local
#undef constant
#undef restrict
#undef CLK_LOCAL_MEM_FENCE
#undef CLK_GLOBAL_MEM_FENCE
