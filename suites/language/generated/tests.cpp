// The generated kernels as tests: a fixed set for each level, and a soak that goes on from there.
#include <set>

#include "suites/language/generated/device_run.h"
#include "suites/language/generated/printer.h"
#include "suites/language/generated/shrinker.h"
#include "suites/language/generated/specimen.h"

namespace clrun::language::generated {
namespace {

// A round is one kernel of each theme, in one program. Each level has the rounds of the level below, and more.
constexpr uint64_t quick_rounds = 4;
constexpr uint64_t standard_rounds = 8;
constexpr uint64_t full_rounds = 64;

using Programs = std::map<std::string, Program>;

// The source means the same under each of these, but takes another way through the compiler. From OpenCL C 2.0 on, for
// one, its unqualified pointers may be generic.
std::string build_options(uint64_t round, const Device& device) {
  if (round % 4 == 1) return device.newest_language_option();
  return round % 16 == 3 ? "-cl-opt-disable" : "";
}

// A compiler may refuse a kernel that declares a larger group than its device has, so such kernels are not built.
bool has_groups_for(const Device& device, const Launch& launch) {
  return launch.group_items() <= device.max_group_size &&
         std::equal(launch.local.begin(), launch.local.end(), device.max_item_sizes.begin(), std::less_equal());
}

struct Built {
  Handle<cl_program> program;
  std::map<std::string, Kernel> kernels;  // by name
};

// Some drivers compile the whole program when the first kernel is made. So that is shared work too, or one kernel's
// crash would be blamed on them all.
Built build_together(Test& t, const Programs& programs, const std::string& options) {
  std::vector<std::string> names;
  std::string source;
  for (const auto& [id, member] : programs) {
    if (!has_groups_for(t.device(), member.launch)) continue;
    const std::string& name = names.emplace_back(Specimen::named(id)->kernel_name());
    source += print(member, name, programs.size() > 1 ? name + "_" : "").source;
  }
  Built built{t.build(source, options)};
  for (const std::string& name : names) built.kernels.emplace(name, t.kernel(built.program, name));
  return built;
}

void run_specimen(Test& t, const Specimen& specimen) {
  const std::string options = build_options(specimen.number, t.device());
  const Programs& programs = t.shared("kernels", [&] {
    Programs made;
    for (const TestCase* member : t.batch()) made[member->id] = Specimen::named(member->id)->program(t.settings().seed);
    return made;
  });
  const Program& program = programs.at(t.id());
  if (!has_groups_for(t.device(), program.launch)) Test::skip("groups as large as this kernel's");
  // Before the build, which may never return. Most faults need no options, and then any device can take the file.
  for (const std::string& needed : std::set<std::string>{"", options}) {
    t.offer_case([&] {
      KernelCase alone = kernel_case_of(program, specimen.kernel_name());
      alone.build_options = needed;
      return alone;
    });
  }
  const Built& built = t.shared("program", [&] { return build_together(t, programs, options); });
  check_on_device(t, built.kernels.at(specimen.kernel_name()), program);
}

void shrink_specimen(const Specimen& specimen, const RunSettings& settings, const Trial& goes_wrong) {
  shrink(specimen.program(settings.seed), [&](const std::vector<Edit>& edits, const Program&) {
    Specimen smaller = specimen;
    smaller.edits.insert(smaller.edits.end(), edits.begin(), edits.end());
    return goes_wrong(smaller.id());
  });
}

std::string language_spec() { return c_spec("the-opencl-c-programming-language"); }

TestCase test_of(const Specimen& specimen) {
  const uint64_t round = specimen.number;
  TestOptions options{
      .from_level = round < quick_rounds      ? Level::quick
                    : round < standard_rounds ? Level::standard
                                              : Level::full,
      .requirements = {needs_language(1, 1), needs(specimen.theme->optional_types())},
      .cost = 0.4,
      .batch = specimen.edits.empty() ? fmt::format("language/generated {}", round) : "",
      .shrink = [=](const RunSettings& settings, const Trial& trial) { shrink_specimen(specimen, settings, trial); }};
  return {specimen.id(), language_spec(), std::move(options), [=](Test& t) { run_specimen(t, specimen); }};
}

std::vector<std::string> soak_round(uint64_t round) {
  std::vector<std::string> ids;
  for (const Theme& theme : themes()) ids.push_back(Specimen{&theme, full_rounds + round}.id());
  std::sort(ids.begin(), ids.end());
  return ids;
}

}  // namespace

CLRUN_TESTS {
  for (uint64_t round = 0; round < full_rounds; ++round) {
    for (const Theme& theme : themes()) {
      TestCase test = test_of({&theme, round});
      tests.add(test.id, test.spec, std::move(test.options), std::move(test.body));
    }
  }
  tests.add("language/generated/soak", language_spec(), {.soak = soak_round}, {});
  tests.add_unlisted([](const std::string& id) -> std::optional<TestCase> {
    const std::optional<Specimen> specimen = Specimen::named(id);
    return specimen ? std::optional(test_of(*specimen)) : std::nullopt;
  });
}

}  // namespace clrun::language::generated
