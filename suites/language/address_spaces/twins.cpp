// Pointers and copies in each address space.
#include "suites/language/twin.h"

namespace clrun::language::twins::address_spaces {
namespace {

// clang-format off
#include "suites/language/twin_begin.h"
#include "kernels/language/address_spaces/pointers.cl"
#include "suites/language/twin_end.h"
// clang-format on

CLRUN_TESTS {
  add_twins(tests, KernelFile("address_spaces/pointers", Dialect::default_1_x, "address_spaces"),
            "address-space-qualifiers",
            {
                {TWIN(constant_tables), .anchor = "constant-or-constant"},
                // A driver that cannot load its data spoils the rest of the program.
                {TWIN(constant_pointers), .anchor = "constant-or-constant", .batch = "pointers as data"},
                {TWIN(aliased_private), .anchor = "aliasing-rules"},
                {TWIN(aliased_local), .anchor = "aliasing-rules"},
                {TWIN(aliased_global), .words = 4, .anchor = "aliasing-rules"},
                {TWIN(copies_between_spaces), .words = 5},
            });
}

}  // namespace
}  // namespace clrun::language::twins::address_spaces
