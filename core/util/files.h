#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace clrun {

// Throws UsageError with the cause when the file cannot be read or is larger than `limit` bytes.
std::string read_file(const std::string& path, size_t limit);

// As read_file, without a UTF-8 byte-order mark. UTF-16 is refused by name.
std::string read_text_file(const std::string& path, size_t limit);

// Sorted full paths; none when the folder cannot be read.
std::vector<std::string> list_folder(const std::string& folder);

// "-", or a path such as /dev/stdout.
bool is_standard_output(std::string_view path);

// A pipe, a device or an open descriptor, which is written to and not replaced.
bool is_stream(const std::string& path);

// Throws UsageError when write_whole_file would fail for want of a folder or a permission. Changes nothing.
void require_writable(const std::string& path);

// Readers see the old file or the whole new one. Throws std::system_error.
void write_whole_file(const std::string& path, std::string_view bytes);

// A file in the system's temporary folder that lasts as long as this object.
class TemporaryFile {
 public:
  explicit TemporaryFile(std::string_view bytes);
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile();

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

// As TemporaryFile, for a folder and all that is put in it.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::string& path() const { return path_; }

  // Makes the folders in `name` too.
  void write(const std::string& name, std::string_view bytes) const;

 private:
  std::string path_;
};

}  // namespace clrun
