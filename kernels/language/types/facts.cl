// Expressions whose values the host knows. See suites/language/types/facts.h.

#define OFFSET(type, member) (uint)((global char*)&((global type*)out)->member - (global char*)out)

// `one` keeps the compiler from answering with what it assumes.
#define MISALIGNMENT(pointer, alignment) (uint)((size_t)(pointer) % (one * (alignment)))

// == facts
$GLOBALS
kernel void $KERNEL(global uint* out, uint one) {
$LOCALS
$STATEMENTS
}
