#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "core/testing/test.h"
#include "suites/language/scalar.h"

namespace clrun::language {

// What to put in place of each $NAME in a text. A name is a run of capitals.
using Fields = std::map<std::string, std::string>;

// Leaves the names that `fields` does not have.
std::string filled(std::string_view text, const Fields& fields);

// Fills in $T, and repeats paragraphs: one with $N for each vector width, and else one with $W (the width) or $V (the
// type of that width) for the scalar too.
std::string for_type(std::string_view text, const Scalar& type);

inline constexpr std::string_view every_type = "char uchar short ushort int uint long ulong half float double";

enum class Dialect { default_1_x, newest };

using KernelBody = std::function<void(Test&, const Kernel&)>;

// Makes the parts of a kernel's source that are not in its file. The Random is as its test's starts.
using FieldMaker = std::function<Fields(const Test&, Random)>;
FieldMaker fixed(Fields fields);

struct KernelTest {
  std::string name;  // the end of its id
  std::string_view anchor;
  std::vector<Requirement> requirements;
  KernelBody body;
  const Scalar* type = nullptr;  // makes it name/type, and its section a template
  std::string section;           // when that is not `name`
  FieldMaker fields;
  Level from_level = Level::quick;
  std::string batch;  // keeps it out of the programs of tests that name another
  double cost = 0.2;
};

// A file under kernels/language that lines such as "// == name" divide into sections, one for each kernel. The tests
// of one file share a program: the text above the first such line, and the sections that were selected.
class KernelFile {
 public:
  // The tests are called language/`group`/..., which is `path` unless it is given.
  explicit KernelFile(std::string path, Dialect dialect = Dialect::default_1_x, std::string group = "");

  // The kernel is called as the test is, with '_' for '/', which a section can spell $KERNEL.
  void add(Registry& tests, KernelTest test) const;

  // Both lists have spaces between the names. Types that are not in `quick_types` run from `standard` on, and
  // have a program for each type.
  void add_for_types(Registry& tests, std::string_view types, std::string_view quick_types,
                     const std::function<KernelTest(const Scalar&)>& test_for) const;

  // Another kernel of the running test's section.
  const Kernel& kernel(Test& t, const std::string& name) const;

 private:
  std::string_view text() const;
  std::string_view section(const std::string& name) const;

  std::string path_;
  Dialect dialect_;
  std::string group_;
};

// For a device that claims an OpenCL C feature; `features` leaves out the "__opencl_c_".
std::vector<Requirement> needs_features(std::string_view features);

}  // namespace clrun::language
