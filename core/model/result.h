#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/model/enum_names.h"

namespace clrun {

enum class Status { pass, skip, warn, fail, crash, timeout, flaky, not_run };
constexpr std::array<std::string_view, 8> names_of(Status /*unused*/) {
  return {"pass", "skip", "warn", "fail", "crash", "timeout", "flaky", "not_run"};
}

constexpr bool went_wrong(Status status) {
  return status == Status::fail || status == Status::crash || status == Status::timeout || status == Status::flaky;
}

// How a result compares with an earlier one, or with a baseline.
enum class Standing {
  unremarkable,
  known,    // wrong, and no worse than before
  broke,    // wrong, and was not before
  grew,     // wrong, and worse than before
  skipped,  // passed before
  mended,
};
constexpr std::array<std::string_view, 6> names_of(Standing /*unused*/) {
  return {"unremarkable", "known", "new", "grew", "skipped", "mended"};
}

struct Change {
  Standing standing = Standing::unremarkable;
  std::string detail;  // "was fail"
};

// The largest error that a floating-point function showed.
struct Accuracy {
  double worst_ulp = 0;
  std::optional<double> limit_ulp;  // none where the specification sets none
  std::string input;
};

struct Measurement {
  std::string name;
  std::string unit;
  double value = 0;
  std::optional<double> spread;  // in the same unit
};

struct Result {
  std::string id;
  Status status = Status::not_run;
  double seconds = 0;
  uint64_t checked = 0;
  uint64_t wrong = 0;
  std::vector<unsigned> widths;  // the vector widths that went wrong
  std::string message;
  std::string spec;
  std::string rerun;
  std::string shrunk;  // the id of a smaller test that goes wrong in the same way
  std::string output;  // the end of what the driver printed
  std::string host;    // where it went wrong, when its device stands for several that shared a run
  std::optional<Accuracy> accuracy;
  std::vector<Measurement> measurements;
  std::optional<Change> baseline;

  bool stands(Standing standing) const { return baseline && baseline->standing == standing; }

  // Whether it makes the run fail.
  bool counts_against(bool strict) const {
    if (stands(Standing::known) || stands(Standing::mended)) return false;
    return went_wrong(status) || (strict && status == Status::warn) || stands(Standing::skipped);
  }
};

}  // namespace clrun
