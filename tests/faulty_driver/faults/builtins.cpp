// Subtle faults in built-in functions.
#include "tests/faulty_driver/fault.h"

namespace faulty {
namespace {

// Gives a function of one operand another body at one width. In `body`, `x` is the operand and `r` the right result.
void spoil(const std::string& function, const std::string& type, const std::string& suffix, const std::string& body) {
  std::string text = "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n";
  for (const std::string width : {"", "2", "3", "4", "8", "16"}) {
    const std::string name = type + width;
    text.append("__attribute__((overloadable)) ").append(name).append(" spoilt(").append(name).append(" x) {\n");
    text.append(name).append(" r = ").append(function).append("(x);\n");
    text.append(width == suffix ? body : "").append("return r;\n}\n");
  }
  prepend_to_sources(text + "#undef " + function + "\n#define " + function + " spoilt");
}

// The limit is 3 ULP, and the range is a two-thousandth of all floats.
FAULT("exp-is-5-ulp-off-in-a-narrow-range") {
  spoil("exp", "float", "", "if (x > 5 && x < 6) r = as_float(as_int(r) + 5);");
}

FAULT("sqrt-of-double-is-1-ulp-off") { spoil("sqrt", "double", "", "if (x > 3 && x < 4) r = nextafter(r, 0.0);"); }

// So rare that only the comparison of widths on the device can bring it to the host.
FAULT("one-lane-of-floor8-is-wrong") { spoil("floor", "float", "8", "if (x.s5 > 700 && x.s5 < 701) r.s5 += 1;"); }

FAULT("cbrt-loses-the-sign-of-zero") { spoil("cbrt", "float", "", "if (x == 0) r = 0;"); }

FAULT("literals-are-folded-wrongly") { replace_in_sources("= abs(as_uint(", "= 1 ^ abs(as_uint("); }

FAULT("conversion-rounds-up-to-nearest") { replace_in_sources("convert_float_rtp(", "convert_float_rte("); }

FAULT("half-store-truncates") { replace_in_sources("vstore_half_rtn(", "vstore_half_rtz("); }

FAULT("clz-of-zero-is-31") { spoil("clz", "uint", "", "r = min(r, 31u);"); }

FAULT("left-scalar-is-odd") { replace_in_sources("x = a0[4 * i];", "x = a0[4 * i] | 1;"); }

FAULT("assignment-shifts-right") { replace_in_sources("x <<= y", "x >>= y"); }

FAULT("saturated-nan-is-one") {
  prepend_to_sources(
      "#undef convert_uchar_sat\n#define convert_uchar_sat(x) (uchar)(isnan(x) ? 1 : clamp(x, 0.0f, 255.0f))");
}

FAULT("sign-of-nan-is-nan") { spoil("sign", "float", "", "if (isnan(x)) r = x;"); }

FAULT("length-overflows") { prepend_to_sources("#undef length\n#define length(p) sqrt(dot(p, p))"); }

FAULT("nans-are-less-or-greater") { replace_in_sources("islessgreater(", "isnotequal("); }

FAULT("widths-always-compare-equal") { replace_in_sources("difference = first ^ second;", "difference = 0;"); }

}  // namespace
}  // namespace faulty
