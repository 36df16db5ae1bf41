// Values of the types that C builds from scalars.
#include "suites/language/twin.h"

namespace clrun::language::twins::types {
namespace {

// clang-format off
#include "suites/language/twin_begin.h"
#include "kernels/language/types/aggregates.cl"
#include "suites/language/twin_end.h"
// clang-format on

CLRUN_TESTS {
  add_twins(tests, KernelFile("types/aggregates", Dialect::default_1_x, "types"), "supported-data-types",
            {
                {TWIN(struct_copies)},
                {TWIN(packed_structs), .words = 2, .anchor = "specifying-attributes-of-types"},
                {TWIN(initializers)},
                {TWIN(unions), .words = 3, .anchor = "reinterpreting-types-using-unions"},
                {TWIN(enums)},
                {TWIN(booleans), .anchor = "built-in-scalar-data-types"},
                {TWIN(promotions), .words = 8, .anchor = "usual-arithmetic-conversions"},
                {TWIN(pointer_arithmetic), .words = 5, .anchor = "pointer-casting"},
                {TWIN(linked_pointers)},
                {TWIN(volatile_objects), .anchor = "restrictions"},
            });
}

}  // namespace
}  // namespace clrun::language::twins::types
