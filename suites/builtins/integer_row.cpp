#include "suites/builtins/integer_row.h"

namespace clrun::builtins::integer {
namespace {

const Type& type_for(char letter, const Type& type) {
  switch (letter) {
    case 's': return type.signed_twin();
    case 'u': return type.unsigned_twin();
    case 'w': return **(std::ranges::find(integer_types, &type) + 2);
    case 'n': return uint_type;
    default: return type;
  }
}

Form integer_form(const IntegerRow& row, const Type& type, const Claims& claims) {
  Signature signature{.results = {{&type_for(row.signature[0], type)}}};
  for (const char letter : row.signature.substr(2)) signature.operands.push_back({&type_for(letter, type)});
  const IntegerParticulars& particulars = row.particulars;
  return {.expression = row.expression.empty() ? function_call(row.name, signature.operands.size()) : row.expression,
          .oracle = integer_oracle(signature, row.reference),
          .shaping = particulars.shaping,
          .scalar_form = particulars.scalar_form,
          .only_scalar_form = particulars.only_scalar_form,
          .takes_literals = !particulars.assigns,
          .options = particulars.newest_language ? claims.newest_language : ""};
}

}  // namespace

bool is_quick_type(const Type& type) { return &type == &char_type || &type == &uint_type || &type == &long_type; }

void add_rows(Family& family, std::span<const IntegerRow> rows, std::string_view anchor, bool is_quick) {
  for (const IntegerRow& row : rows) {
    for (const Type* type : integer_types) {
      const bool widens = row.signature[0] == 'w';
      if ((row.particulars.only_32_bits && type->bits != 32) || (widens && type->bits == 64)) continue;
      const Requirement requirement = widens && type->bits == 32 ? needs("long") : row.particulars.requirement;
      family.add({row.name, *type, anchor, is_quick && is_quick_type(*type), requirement},
                 [&row, type](Setting& setting, auto& problems) {
                   add_form(integer_form(row, *type, setting.claims), setting, problems);
                 });
    }
  }
}

}  // namespace clrun::builtins::integer
