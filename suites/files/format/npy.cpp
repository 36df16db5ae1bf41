#include "suites/files/format/npy.h"

#include <fmt/core.h>

#include <charconv>
#include <cstring>
#include <stdexcept>

#include "core/util/text.h"

namespace clrun::files {
namespace {

constexpr std::string_view npy_magic = "\x93NUMPY";

[[noreturn]] void refuse_header() { throw std::invalid_argument("its .npy header is damaged"); }

// The header is a Python dictionary. Gives the text from the start of a key's value.
std::string_view value_of(std::string_view dictionary, std::string_view key) {
  const size_t colon = dictionary.find(':', dictionary.find(key));
  if (colon == std::string_view::npos) refuse_header();
  return trim(dictionary.substr(colon + 1));
}

// As in '<f4'.
const ScalarType* parse_dtype(std::string_view text) {
  constexpr size_t length = 5;
  const ScalarType* scalar = nullptr;
  if (text.size() >= length && text[0] == text[length - 1] && contains("iubf", text.substr(2, 1))) {
    const NumberKind kind = text[2] == 'f'   ? NumberKind::floating
                            : text[2] == 'i' ? NumberKind::signed_integer
                                             : NumberKind::unsigned_integer;
    scalar = find_scalar(kind, text[3] - '0');
  }
  if (scalar == nullptr) {
    throw std::invalid_argument(fmt::format("its dtype {} is no OpenCL C type; convert it with astype() or view()",
                                            printable(text.substr(0, std::min<size_t>(text.find(','), 40)))));
  }
  if (text[1] == '>' && scalar->size > 1) {
    throw std::invalid_argument(fmt::format("it is big-endian; save array.astype('<{}')", text.substr(2, 2)));
  }
  return scalar;
}

}  // namespace

bool is_npy(std::string_view start) { return start.starts_with(npy_magic); }

NpyHeader parse_npy_header(std::string_view start) {
  constexpr size_t length_offset = npy_magic.size() + 2;
  if (!is_npy(start)) throw std::invalid_argument("it is not a file that numpy.save wrote");
  if (start.size() < length_offset + sizeof(uint32_t)) refuse_header();
  const size_t length_size = start[npy_magic.size()] == 1 ? sizeof(uint16_t) : sizeof(uint32_t);
  size_t length = 0;
  std::memcpy(&length, &start[length_offset], length_size);
  const std::string_view dictionary = start.substr(length_offset + length_size, length);
  if (dictionary.size() != length) refuse_header();

  NpyHeader header{.scalar = parse_dtype(value_of(dictionary, "descr")),
                   .data_offset = length_offset + length_size + length};
  const std::string_view shape = value_of(dictionary, "shape");
  if (!shape.starts_with('(') || !contains(shape, ")")) refuse_header();
  size_t long_axes = 0;
  for (const std::string& piece : split(shape.substr(1, shape.find(')') - 1), ',')) {
    const std::string_view digits = trim(piece);
    if (digits.empty()) continue;
    size_t extent = 0;
    if (std::from_chars(digits.begin(), digits.end(), extent).ec != std::errc() ||
        __builtin_mul_overflow(header.values, extent, &header.values)) {
      refuse_header();
    }
    long_axes += extent > 1 ? 1 : 0;
  }
  if (long_axes > 1 && value_of(dictionary, "fortran_order").starts_with("True")) {
    throw std::invalid_argument(
        "it is in Fortran order; save numpy.ascontiguousarray(array) for rows, or array.ravel('F') for columns");
  }
  return header;
}

std::string numpy_name(const ScalarType& scalar) {
  const bool is_signed = scalar.kind == NumberKind::signed_integer;
  return fmt::format("{}{}", scalar.is_floating() ? "float" : is_signed ? "int" : "uint", 8 * scalar.size);
}

}  // namespace clrun::files
