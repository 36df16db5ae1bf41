#pragma once

#include <functional>
#include <map>

#include "core/testing/registry.h"
#include "suites/builtins/engine/forms.h"

namespace clrun::builtins {

// Adds the problems of one test.
using Plan = std::function<void(Setting&, std::vector<Problem>&)>;

// Gathers a family's tests, and deals them out to batches that each make one program.
class Family {
 public:
  // `cost` is the rough seconds of one test at `standard`.
  Family(std::string_view name, size_t batch_size, double cost) : name_(name), batch_size_(batch_size), cost_(cost) {}

  struct Entry {
    std::string_view function;
    const Type& type;
    std::string_view anchor;  // in the OpenCL C specification
    bool is_quick = true;
    Requirement requirement;  // besides the type
    bool is_slow = false;     // it gets a batch of its own, so that no other test waits for it
  };

  // The test builtins/FAMILY/FUNCTION/TYPE.
  void add(const Entry& entry, Plan plan);

  void register_in(Registry& tests);

 private:
  std::string_view name_;
  size_t batch_size_;
  double cost_;

  // Those of a kind share batches, which so stay full when a level leaves tests out or a device lacks a type.
  std::map<std::string, std::vector<TestCase>> kinds_;
};

// Of every test that has been added, by id.
const std::map<std::string, Plan>& plans();

}  // namespace clrun::builtins
