// Vectors on their way through memory and calls.
#include "suites/language/moves.h"

namespace clrun::language::vectors {
namespace {

std::string call_text(std::string_view function, unsigned width, size_t item, std::string_view space) {
  return fmt::format("{}{} at offset {} of a {} pointer + {}", function, width, item / 16, space, item % 16);
}

void model_vload(Moves& moves) {
  for (const unsigned width : vector_widths) {
    for (const std::string_view space : {"global", "constant", "local", "private"}) {
      for (size_t item = 0; item < moves.items(); ++item) {
        moves.put(moves.extend(Moves::row_length), moves.input(item % 16 + item / 16 * width, width),
                  {call_text("vload", width, item, space), width});
      }
    }
  }
}

void model_vstore(Moves& moves) {
  constexpr size_t area = 180;
  moves.limit_group_size(8);  // leaves room for a driver's own use of local memory
  for (size_t item = 0; item < moves.items(); ++item) {
    for (const std::string_view space : {"global", "local", "private"}) {
      size_t at = moves.extend(area) + item % 16;
      for (const unsigned width : vector_widths) {
        moves.put(at + item / 16 * width, moves.own(item, width), {call_text("vstore", width, item, space), width});
        at += 16 + 3 * width;
      }
    }
  }
}

void model_calls(Moves& moves) {
  for (const unsigned width : all_widths) {
    moves.put_rows("the returned value", width, [&](size_t item) { return moves.own(item, width, item % 2); });
  }
}

void model_three_wide(Moves& moves) {
  moves.put_rows("a vector that went through arrays", 3, [&](size_t item) {
    const size_t next = moves.next_in_group(item);
    return moves.input(4 * (next + next % 3), 3);
  });
  moves.put_rows("a constant array's vector", 3, [&](size_t item) { return moves.input(4 * item, 3); });
  moves.put_rows("four reinterpreted as three", 3, [&](size_t item) { return moves.own(item, 3); });
  const auto changed = [&](size_t item) {
    const std::vector<Bits> other = moves.own(item, 3, 1);
    return std::vector{other[0], other[2], moves.own(item, 3)[2]};
  };
  moves.put_rows("`v.lo = other.even`", 3, changed);
  moves.put_rows("`(v.hi.x, v.odd.x)`", 3, [&](size_t item) {
    return std::vector{changed(item)[2], changed(item)[1]};
  });
}

CLRUN_TESTS {
  add_moves(tests, "vectors", {"vload", "vector-data-load-and-store-functions"}, model_vload);
  add_moves(tests, "vectors", {"vstore", "vector-data-load-and-store-functions"}, model_vstore);
  add_moves(tests, "vectors", {"calls", "built-in-vector-data-types"}, model_calls);
  add_moves(tests, "vectors", {"three_wide", "alignment-of-types"}, model_three_wide);
}

}  // namespace
}  // namespace clrun::language::vectors
