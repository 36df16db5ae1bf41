#pragma once

#include <functional>
#include <optional>

#include "suites/files/format/test_file.h"

namespace clrun::files {

// The memory of each argument that has expected values, after a launch.
using Outputs = std::vector<Bytes>;

// Runs a file's one test on the failing device. Gives nothing if it could not be built or launched.
using Observe = std::function<std::optional<Outputs>(const TestFile&)>;

bool has_wrong_values(const KernelTest& test, const Outputs& outputs);

// The same failure with fewer work-items, if a part of the launch is seen to stand alone: nothing but the original's
// expected values says what is right, so they must still hold for the part.
std::optional<TestFile> with_fewer_items(const TestFile& file, const Outputs& outputs, const Observe& observe);

// piglit's runner accepts any value where an infinity is expected, and -0 for 0. If such a difference is all that is
// wrong, the expected values are turned into their bits, where it shows.
void expose_special_values(KernelTest& test, const Outputs& outputs);

// Whether piglit's runner may miss a wrong value of this argument.
bool piglit_is_lenient(const Argument& argument);

}  // namespace clrun::files
