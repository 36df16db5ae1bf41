#include "suites/language/kernel_file.h"

#include "core/util/text.h"

namespace clrun::language {
namespace {

constexpr std::string_view section_mark = "// == ";

bool has_field(std::string_view text, const std::string& name) { return filled(text, {{name, ""}}) != text; }

void require_local_memory(const Test& t, const Kernel& kernel) {
  const auto used = CL(clGetKernelWorkGroupInfo).get<cl_ulong>(kernel, t.device().id, CL_KERNEL_LOCAL_MEM_SIZE);
  if (used > t.device().info<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE)) {
    Test::skip(fmt::format("{} bytes of local memory", used));
  }
}

}  // namespace

std::string filled(std::string_view text, const Fields& fields) {
  std::string result;
  for (size_t dollar = text.find('$'); dollar != std::string_view::npos; dollar = text.find('$')) {
    const size_t end = std::min(text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ", dollar + 1), text.size());
    const auto field = fields.find(std::string(text.substr(dollar + 1, end - dollar - 1)));
    result += text.substr(0, field == fields.end() ? end : dollar);
    if (field != fields.end()) result += field->second;
    text.remove_prefix(end);
  }
  return result += text;
}

std::string for_type(std::string_view text, const Scalar& type) {
  std::string result(type.pragma());
  while (!text.empty()) {
    const size_t gap = text.find("\n\n");
    const std::string_view paragraph = text.substr(0, gap == std::string_view::npos ? gap : gap + 2);
    text.remove_prefix(paragraph.size());
    const bool has_widths = has_field(paragraph, "W") || has_field(paragraph, "V");
    const std::span<const unsigned> widths =
        has_field(paragraph, "N") ? vector_widths : std::span(all_widths).first(has_widths ? std::size(all_widths) : 1);
    for (const unsigned width : widths) {
      std::vector<std::string> counting;
      for (unsigned lane = 1; lane <= width; ++lane) counting.push_back(fmt::format("({}){}", type.name, lane));
      result += filled(paragraph, {{"T", std::string(type.name)},
                                   {"V", type.vector(width)},
                                   {"W", std::to_string(width)},
                                   {"N", std::to_string(width)},
                                   {"COUNTING", join(counting, ", ")}});
    }
  }
  return result;
}

FieldMaker fixed(Fields fields) {
  return [fields = std::move(fields)](const Test&, Random) { return fields; };
}

KernelFile::KernelFile(std::string path, Dialect dialect, std::string group)
    : path_(std::move(path)), dialect_(dialect), group_(group.empty() ? path_ : std::move(group)) {}

std::string_view KernelFile::text() const { return kernel_source("language/" + path_ + ".cl"); }

std::string_view KernelFile::section(const std::string& name) const {
  const std::string heading = std::string(section_mark) + name + "\n";
  const size_t start = text().find(heading);
  if (start == std::string_view::npos) throw std::logic_error(fmt::format("{}.cl has no section {}", path_, name));
  const std::string_view rest = text().substr(start + heading.size());
  return rest.substr(0, rest.find(section_mark));
}

const Kernel& KernelFile::kernel(Test& t, const std::string& name) const {
  const std::string options = dialect_ == Dialect::newest ? t.device().newest_language_option() : "";
  cl_program program = t.batch_program(text().substr(0, text().find(section_mark)), options);
  // Some drivers compile the whole program only now. As shared work, a crash in that is traced to the guilty section.
  const Kernel& made = t.shared("kernel " + name, [&] { return t.kernel(program, name); });
  require_local_memory(t, made);
  return made;
}

void KernelFile::add(Registry& tests, KernelTest test) const {
  if (test.section.empty()) test.section = test.name;
  TestOptions options{.from_level = test.from_level, .requirements = test.requirements, .cost = test.cost};
  options.batch = fmt::format("language/{} {} {}", path_, dialect_ == Dialect::newest ? "newest" : "1.x", test.batch);
  if (test.type != nullptr) {
    const std::string type_name(test.type->name);
    test.name += "/" + type_name;
    options.requirements.push_back(needs(type_name));
  }
  const std::string id = fmt::format("language/{}/{}", group_, test.name);
  const std::string kernel_name = join(split(test.name, '/'), "_");
  options.source = [file = *this, test, id, kernel_name](const Test& t) {
    Fields fields = test.fields ? test.fields(t, t.rng_of(registry().at(id))) : Fields{};
    fields["KERNEL"] = kernel_name;
    const std::string source = filled(file.section(test.section), fields);
    return test.type != nullptr ? for_type(source, *test.type) : source;
  };
  tests.add(id, c_spec(test.anchor), std::move(options),
            [file = *this, body = test.body, kernel_name](Test& t) { body(t, file.kernel(t, kernel_name)); });
}

void KernelFile::add_for_types(Registry& tests, std::string_view types, std::string_view quick_types,
                               const std::function<KernelTest(const Scalar&)>& test_for) const {
  const std::vector<std::string> quick = split(quick_types, ' ');
  for (const std::string& name : split(types, ' ')) {
    const Scalar& type = scalar(name);
    KernelTest test = test_for(type);
    test.type = &type;
    if (std::find(quick.begin(), quick.end(), name) == quick.end()) {
      test.from_level = Level::standard;
      test.batch = name;
    }
    add(tests, std::move(test));
  }
}

std::vector<Requirement> needs_features(std::string_view features) {
  std::vector<Requirement> requirements = {needs_language(2, 0)};
  for (const std::string& feature : split(features, ' ')) requirements.push_back(needs("__opencl_c_" + feature));
  return requirements;
}

}  // namespace clrun::language
