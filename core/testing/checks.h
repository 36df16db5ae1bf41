#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "core/model/result.h"
#include "core/testing/check_observer.h"
#include "core/testing/memory.h"
#include "core/testing/show.h"

namespace clrun {

// What judging a block of values found.
struct Mismatches {
  uint64_t count = 0;
  std::string first;
  uint64_t undefined = 0;  // values that the specification leaves open, which were not judged

  template <class Describe>
  void add(Describe describe) {
    if (count++ == 0) first = describe();
  }
};

// Counts checks and keeps the first thing that was wrong. A failed check does not end the test.
// For the test's own thread only.
class Checks {
 public:
  // While it lives, its text is added to any failure: "(length 7, USE_HOST_PTR)".
  class [[nodiscard]] Scope {
   public:
    Scope(Checks& checks, std::string text, unsigned width);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

   private:
    Checks& checks_;
    size_t depth_;
    unsigned outer_width_;
    int exceptions_at_start_;
  };

  template <class... Args>
  Scope scope(fmt::format_string<Args...> format, Args&&... args) {
    return {*this, fmt::format(format, std::forward<Args>(args)...), width_};
  }

  // Also lists the vector width in the result if something goes wrong in it.
  Scope width_scope(unsigned width) { return {*this, fmt::format("width {}", width), width}; }

  // The message says what is wrong when `holds` is false.
  template <class... Args>
  bool expect(bool holds, fmt::format_string<Args...> format, Args&&... args) {
    return record(1, holds ? Mismatches{} : Mismatches{1, fmt::format(format, std::forward<Args>(args)...)});
  }

  // As expect, for a deviation that cannot change a valid program's result.
  template <class... Args>
  bool expect_or_warn(bool holds, fmt::format_string<Args...> format, Args&&... args) {
    ++result_.checked;
    if (!holds) warn(fmt::format(format, std::forward<Args>(args)...));
    return holds;
  }

  template <class T>
  bool expect_value(std::string_view what, const T& actual, const std::type_identity_t<T>& expected) {
    tell_observer(actual, expected);
    if (same_value(actual, expected)) return record(1, {});
    return record(1, {1, fmt::format("{} is {}, expected {}", what, show(actual), show(expected))});
  }

  // `expected` is a function of the index, or a container of the same size.
  template <class Values, class Expected>
  bool expect_equal(std::string_view what, const Values& actual, const Expected& expected) {
    using T = std::remove_cvref_t<decltype(actual[0])>;
    Mismatches found;
    const auto compare = [&](size_t i, const T& right) {
      tell_observer<T>(actual[i], right);
      if (same_value<T>(actual[i], right)) return;
      found.add([&] { return fmt::format("{}[{}] is {}, expected {}", what, i, show(actual[i]), show(right)); });
    };
    if constexpr (std::is_invocable_v<Expected, size_t>) {
      for (size_t i = 0; i < actual.size(); ++i) compare(i, static_cast<T>(expected(i)));
    } else if (actual.size() == expected.size()) {
      for (size_t i = 0; i < actual.size(); ++i) compare(i, expected[i]);
    } else {
      return expect_value(fmt::format("the length of {}", what), actual.size(), expected.size());
    }
    return record(actual.size(), found);
  }

  template <class T, class Expected>
  bool expect_equal(std::string_view what, const Buffer<T>& actual, const Expected& expected) {
    return expect_equal(what, actual.read(), expected);
  }

  // Judges [0, count) in blocks, on all of the run's CPUs. `judge(begin, end)` must be safe to call from any thread.
  bool expect_blocks(size_t count, size_t block, const std::function<Mismatches(size_t, size_t)>& judge);

  // Counts `count` values that the test judged itself.
  bool record(uint64_t count, const Mismatches& found);

  // Something is wrong that no comparison found.
  void fail(std::string_view message) { note_wrong({1, std::string(message)}); }
  void warn(std::string_view message);

  // A remark that a passing result carries.
  void note(std::string message) { note_ = std::move(message); }
  void measure(Measurement measurement) { result_.measurements.push_back(std::move(measurement)); }

  // The result keeps the worst.
  void report_accuracy(Accuracy accuracy);

  bool failed() const { return result_.wrong > 0; }
  bool warned() const { return !warnings_.empty(); }
  uint64_t wrong_count() const { return result_.wrong; }

  // Adds to the details of the failure so far, such as which other cases went wrong.
  void add_failure_detail(std::string detail) { failure_scopes_.push_back(std::move(detail)); }

  // A pass needs at least one check.
  Result verdict() const;

 protected:
  explicit Checks(unsigned threads) : threads_(threads) {}

 private:
  template <class T>
  static void tell_observer(const T& actual, const T& right) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      if (check_observer != nullptr) check_observer->compared(&actual, &right, sizeof actual);
    }
  }

  void note_wrong(const Mismatches& found);

  unsigned threads_;
  Result result_;
  std::vector<std::string> scopes_;
  std::vector<std::string> failure_scopes_;
  unsigned width_ = 0;
  std::string failure_;
  std::vector<std::string> warnings_;
  std::string note_;
};

}  // namespace clrun
