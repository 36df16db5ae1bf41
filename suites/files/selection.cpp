#include "suites/files/selection.h"

#include <filesystem>
#include <set>

#include "core/model/selector.h"
#include "core/util/errors.h"
#include "core/util/text.h"
#include "suites/files/executor.h"
#include "suites/files/format/loader.h"
#include "suites/files/ids.h"
#include "suites/files/program.h"

namespace clrun::files {
namespace {

namespace fs = std::filesystem;

std::string id_of_file(const fs::path& path) { return file_id(path, fs::current_path()); }

std::vector<std::string> add_tests_of(Registry& tests, const std::string& path, TestFile loaded) {
  // A batch builds the program once. The limit lets a very long file use several workers.
  constexpr size_t largest_batch = 256;
  constexpr double build_cost = 0.3;
  const auto file = std::make_shared<const TestFile>(std::move(loaded));
  const std::string id = id_of_file(path);
  const Requirement requirement = [file](const Device& device) { return missing_for_program(file->program, device); };
  TestOptions options{.requirements = {requirement}, .file = path};
  if (file->tests.empty()) {
    options.cost = build_cost;
    tests.add(id + "/build", api_spec("clBuildProgram"), options,
              [file](Test& t) { run_build_test(t, file->program); });
    return {id + "/build"};
  }
  std::vector<std::string> ids = test_names(file->tests);
  for (size_t i = 0; i < ids.size(); ++i) {
    ids[i].insert(0, id + "/");
    options.batch = fmt::format("{} {}", id, i / largest_batch);
    tests.add(ids[i], c_spec("the-opencl-c-programming-language"), options,
              [file, i](Test& t) { run_kernel_test(t, file->program, file->tests[i]); });
  }
  return ids;
}

bool is_path(const Registry& tests, const std::string& selector) {
  std::error_code ignored;
  const bool is_id = selector.starts_with("files/") || selector.find_first_of("*?[") != std::string::npos;
  if (!fs::exists(selector, ignored)) return has_test_file_suffix(selector) && !is_id;
  if (fs::is_regular_file(selector, ignored) && has_test_file_suffix(selector)) return true;
  return std::none_of(tests.tests().begin(), tests.tests().end(),
                      [&](const auto& test) { return selects(selector, test.first); });
}

// Hidden files and folders are editors' and tools' own.
std::vector<std::string> test_files_under(const std::string& folder) {
  std::vector<std::string> paths;
  try {
    for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::end(entry); ++entry) {
      if (entry->path().filename().string().starts_with('.')) {
        entry.disable_recursion_pending();
      } else if (has_test_file_suffix(entry->path().string()) && !entry->is_directory()) {
        paths.push_back(entry->path());
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw UsageError(fmt::format("cannot read all of {}: {}", folder, error.code().message()));
  }
  if (paths.empty()) throw UsageError(fmt::format("there is no .cl or .program_test file in {}", folder));
  return paths;
}

struct ChosenFile {
  std::string path;
  bool named = false;  // by a selector of its own
};

// By id, so that two spellings of one path are one file.
using ChosenFiles = std::map<std::string, ChosenFile>;

ChosenFiles take_paths(const Registry& tests, std::vector<std::string>& selectors) {
  ChosenFiles files;
  std::vector<std::string> ids;
  for (const std::string& selector : selectors) {
    std::error_code ignored;
    if (!is_path(tests, selector)) {
      ids.push_back(selector);
    } else if (fs::is_directory(selector, ignored)) {
      for (const std::string& path : test_files_under(selector)) files.try_emplace(id_of_file(path), ChosenFile{path});
    } else if (has_test_file_suffix(selector)) {
      files[id_of_file(selector)] = {selector, true};
    } else {
      throw UsageError(selector + " is not a kernel test file, whose name ends in .cl or .program_test");
    }
  }
  selectors = std::move(ids);
  return files;
}

std::map<std::string, TestFile> load_all(const ChosenFiles& chosen) {
  constexpr size_t most_errors = 20;
  std::map<std::string, TestFile> loaded;
  std::vector<std::string> errors;
  for (const auto& [id, file] : chosen) {
    try {
      loaded[id] = load_test_file(file.path);
    } catch (const UsageError& error) {
      errors.emplace_back(error.what());
    }
  }
  if (const size_t count = errors.size(); count > most_errors) {
    errors.resize(most_errors);
    errors.push_back(fmt::format("and {} more", counted(count - most_errors, "bad file")));
  }
  if (!errors.empty()) throw UsageError(join(errors, "\n"));
  return loaded;
}

}  // namespace

std::vector<std::string> add_test_file(Registry& tests, const std::string& path) {
  return add_tests_of(tests, path, load_test_file(path));
}

void add_file_holding(Registry& tests, const std::string& id, std::vector<std::string> selectors) {
  if (tests.find(id) != nullptr) return;
  const ChosenFiles chosen = take_paths(tests, selectors);
  const auto holder = chosen.find(id.substr(0, id.rfind('/')));
  if (holder == chosen.end()) {
    throw UsageError(
        fmt::format("cannot find the file of {} from here; go to the folder that the run was made in", id));
  }
  add_test_file(tests, holder->second.path);
}

void add_selected_files(Registry& tests, std::vector<std::string>& selectors, std::vector<std::string>& excluded) {
  ChosenFiles chosen = take_paths(tests, selectors);
  if (chosen.empty()) return;
  for (const auto& [id, file] : take_paths(tests, excluded)) chosen.erase(id);
  if (chosen.empty() && selectors.empty()) throw UsageError("--exclude leaves no test");

  std::map<std::string, TestFile> loaded = load_all(chosen);
  std::set<std::string> programs_of_others;
  for (const auto& [id, file] : loaded) {
    if (file.program_file) programs_of_others.insert(id_of_file(file.program_file->path));
  }
  for (auto& [id, file] : loaded) {
    // Such a program may build only with the options of the file that names it.
    const bool only_a_program =
        file.tests.empty() && !chosen[id].named && !file.program_file && programs_of_others.contains(id);
    if (!only_a_program) add_tests_of(tests, chosen[id].path, std::move(file));
  }
  const auto narrows = [](const std::string& selector) { return suite_of(selector) == "files"; };
  if (!loaded.empty() && std::none_of(selectors.begin(), selectors.end(), narrows)) selectors.emplace_back("files");
}

}  // namespace clrun::files
