#pragma once

#include "core/testing/test.h"
#include "suites/bench/recurrences.h"

namespace clrun::bench {

// Launches of one recurrence that keep every compute unit busy, each for at least `seconds`.
class Arithmetic {
 public:
  Arithmetic(Test& t, const Recurrence& recurrence, double seconds);

  const std::string& type() const { return type_; }
  double operations() const;  // of one launch; a multiply-add counts as two

  // One launch, checked. Gives its time.
  double timed();

  // The same in parts, so that the host can check one launch while the device runs another.
  void enqueue();
  void check();

 private:
  void upload(const Recurrence& recurrence);
  void launch();
  void read_back();
  void resize(size_t items);

  Test& t_;
  std::string type_;
  size_t width_;
  size_t rounds_;
  Handle<cl_program> program_;
  Kernel kernel_;
  size_t group_;
  Handle<cl_mem> seeds_;
  Handle<cl_mem> constants_;
  Handle<cl_mem> sums_;
  std::vector<cl_uint> right_sums_;  // for each kind of item
  std::vector<cl_uint> read_sums_;
  Event read_;
  cl_uint first_ = 0;
};

}  // namespace clrun::bench
