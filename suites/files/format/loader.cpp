#include "suites/files/format/loader.h"

#include <fmt/core.h>

#include <filesystem>
#include <fstream>

#include "core/util/errors.h"
#include "core/util/files.h"
#include "core/util/text.h"
#include "suites/files/format/argument_parser.h"
#include "suites/files/format/npy.h"
#include "suites/files/format/parser.h"

namespace clrun::files {
namespace {

namespace fs = std::filesystem;

// A pipe or a device could block, and would not give a worker the same bytes.
size_t size_of_plain_file(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) throw UsageError(fmt::format("cannot read {}: {}", path.string(), error.message()));
  if (!fs::is_regular_file(status)) throw UsageError(path.string() + " is not a plain file");
  return fs::file_size(path);
}

std::string read_program(const fs::path& path, bool is_binary) {
  if (size_of_plain_file(path) == 0) throw UsageError(path.string() + " is empty");
  return is_binary ? read_file(path, largest_file_bytes) : read_text_file(path, largest_file_bytes);
}

// Finds where the values start, and the array's length if the test left that out. Throws std::invalid_argument.
void measure_data_file(Array& array, StoredValues& stored) {
  const size_t file_size = size_of_plain_file(stored.path);
  std::string start(std::min(file_size, longest_npy_header), '\0');
  if (!std::ifstream(stored.path, std::ios::binary).read(start.data(), start.size())) {
    throw std::invalid_argument("it cannot be read");
  }
  const ScalarType& scalar = *array.type.scalar;
  const std::string suffix = lowercase(fs::path(stored.path).extension().string());
  if (is_npy(start) || suffix == ".npy" || suffix == ".npz") {
    const NpyHeader header = parse_npy_header(start);
    if (header.scalar != &scalar) {
      throw std::invalid_argument(fmt::format("it holds {}, and a {} is {}; save array.astype(numpy.{})",
                                              numpy_name(*header.scalar), scalar.name, numpy_name(scalar),
                                              numpy_name(scalar)));
    }
    stored.offset = header.data_offset;
    if (header.values != (file_size - stored.offset) / scalar.size) {
      throw std::invalid_argument(fmt::format("its header promises {}, but it holds {}",
                                              counted(header.values, "value"),
                                              (file_size - stored.offset) / scalar.size));
    }
  } else {
    stored.padded = true;
  }

  const size_t bytes = file_size - stored.offset;
  const size_t element = stored.padded ? array.type.size() : scalar.size * array.type.width;
  if (bytes / element > largest_array_bytes / array.type.size()) {
    throw std::invalid_argument(fmt::format("it is larger than the limit of {} GiB", largest_array_bytes >> 30));
  }
  if (bytes == 0) throw std::invalid_argument("it holds no values");
  if (array.length == 0) array.length = (bytes + element - 1) / element;
  if (bytes != array.length * element) {
    throw std::invalid_argument(fmt::format("it holds {} of values, and {}[{}] takes {}", counted(bytes, "byte"),
                                            array.type.name(), array.length, array.length * element));
  }
}

void find_data_file(std::optional<Array>& array, const fs::path& folder) {
  StoredValues* stored = array ? std::get_if<StoredValues>(&array->values) : nullptr;
  if (stored == nullptr) return;
  stored->path = folder / stored->path;
  try {
    measure_data_file(*array, *stored);
  } catch (const std::invalid_argument& error) {
    throw FormatError(array->line, fmt::format("{}: {}", stored->path, error.what()));
  } catch (const UsageError& error) {
    throw FormatError(array->line, error.what());
  }
}

void find_program(TestFile& file, const fs::path& folder) {
  fs::path program_folder = folder;
  if (file.program_file) {
    NamedFile& named = *file.program_file;
    named.path = folder / named.path;
    program_folder = fs::path(named.path).parent_path();
    try {
      file.program.text = read_program(named.path, file.program.is_binary);
    } catch (const UsageError& error) {
      throw FormatError(named.line, error.what());
    }
  }
  file.program.folder = fs::absolute(program_folder.empty() ? "." : program_folder);
}

}  // namespace

bool has_test_file_suffix(std::string_view path) {
  const std::string name = lowercase(path);
  return name.ends_with(".cl") || name.ends_with(".program_test");
}

TestFile load_test_file(const std::string& path) {
  std::string text;
  try {
    size_of_plain_file(path);
    text = read_text_file(path, largest_file_bytes);
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("{}:1: {}", path, error.what()));
  }
  try {
    TestFile file = lowercase(path).ends_with(".cl") ? parse_source_file(text) : parse_program_test(text);
    const fs::path folder = fs::path(path).parent_path();
    find_program(file, folder);
    for (KernelTest& test : file.tests) {
      for (Argument& argument : test.arguments) {
        find_data_file(argument.input, folder);
        find_data_file(argument.expected, folder);
        require_same_size(argument);
      }
    }
    return file;
  } catch (const FormatError& error) {
    throw UsageError(fmt::format("{}:{}: {}", path, error.line, error.what()));
  }
}

}  // namespace clrun::files
