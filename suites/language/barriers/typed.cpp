// Every type and width across barriers, and through asynchronous copies.
#include "suites/language/moves.h"

namespace clrun::language::barriers {
namespace {

void model_live_vectors(Moves& moves) {
  for (const unsigned width : all_widths) {
    moves.put_rows("the value that was kept", width, [&](size_t item) { return moves.own(item, width); });
    moves.put_rows("the value that was passed on twice", width,
                   [&](size_t item) { return moves.own(moves.next_in_group(moves.next_in_group(item)), width); });
  }
}

// A copy of vectors of three behaves as one of vectors of four. Whether that binds the padding is unclear.
void model_async_copies(Moves& moves, size_t stride) {
  constexpr size_t count = 19;
  const auto copied = [&](size_t group, size_t index, unsigned width, size_t lanes) {
    return moves.input((group + index * stride) * stored_lanes(width), lanes);
  };
  for (const unsigned width : all_widths) {
    moves.put_rows("the copy in local memory", width,
                   [&](size_t item) { return copied(item / moves.group_size(), item % count, width, width); });
  }
  for (const unsigned width : all_widths) {
    const size_t lanes = stored_lanes(width);
    for (size_t group = 0; group < moves.items() / moves.group_size(); ++group) {
      const size_t first = moves.extend(count * stride * Moves::row_length);
      for (size_t i = 0; i < count; ++i) {
        const size_t at = first + i * stride * lanes;
        const std::vector<Bits> value = copied(group, i, width, lanes);
        moves.put(at, value, {fmt::format("value {} that group {} copied to global memory", i, group), width});
        if (width < lanes) moves.put_padding(at + width, value[width]);
      }
    }
  }
}

void add_async_copies(Registry& tests, const std::string& name, size_t stride) {
  const Fields fields = {{"STRIDE", std::to_string(stride)},
                         {"COPY", stride == 1 ? "async_work_group_copy" : "async_work_group_strided_copy"},
                         {"STRIDED", stride == 1 ? "" : "stride,"}};
  add_moves(tests, "barriers",
            {.name = name, .anchor = "async-copies", .section = "async_copies", .fields = fixed(fields)},
            [stride](Moves& moves) { model_async_copies(moves, stride); });
}

CLRUN_TESTS {
  add_moves(tests, "barriers", {"live_vectors", "synchronization-functions"}, model_live_vectors);
  add_async_copies(tests, "async_copy", 1);
  add_async_copies(tests, "async_strided_copy", 3);
}

}  // namespace
}  // namespace clrun::language::barriers
