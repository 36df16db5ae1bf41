#pragma once

#include "suites/runtime/images/image.h"

// Each runs one command on a box of an image, and checks all that it may have touched.
namespace clrun::runtime::images {

void check_read(Test& t, const Image& image, const Box& box, const Pitches& pitches);
void check_write(Test& t, Image& image, const Box& box, const Pitches& pitches);
void check_fill(Test& t, Image& image, const Box& box);
// The fills must not overlap. Gives the texels that are not their fill's color.
Mismatches judge_fills(Test& t, Image& image, const std::vector<Box>& boxes, Values values);
void check_map(Test& t, Image& image, const Box& box, cl_map_flags flags);
void check_copy(Test& t, const Image& from, const Box& box, Image& to, const Triple& to_origin);
void check_copy_to_buffer(Test& t, const Image& image, const Box& box, bool in_sub_buffer = false);
void check_copy_from_buffer(Test& t, Image& image, const Box& box, bool in_sub_buffer = false);
void check_migration(Test& t, Image& image, cl_mem_migration_flags flags);

}  // namespace clrun::runtime::images
