#include "core/util/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <filesystem>
#include <memory>
#include <system_error>

#include "core/util/errors.h"

namespace clrun {
namespace {

namespace fs = std::filesystem;

using Stream = std::unique_ptr<FILE, decltype([](FILE* file) { std::fclose(file); })>;

[[noreturn]] void throw_errno(const std::string& path) {
  throw std::system_error(errno, std::generic_category(), "cannot write " + path);
}

void write_all(FILE* file, std::string_view bytes, const std::string& path) {
  if (file == nullptr || std::fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size() || std::fflush(file) != 0) {
    throw_errno(path);
  }
}

// A new file beside its target, on the same file system, so that a rename can put it in place.
class Replacement {
 public:
  explicit Replacement(const std::string& path) : path_(path), target_(path) {
    constexpr int most_links = 40;
    std::error_code ignored;
    for (int i = 0; i < most_links && fs::is_symlink(target_, ignored); ++i) {
      target_ = target_.parent_path() / fs::read_symlink(target_);
    }
    // Hosts that share a folder also share process numbers.
    for (unsigned attempt = 0; !file_; ++attempt) {
      draft_ = target_.parent_path() / fmt::format(".clrun-{}-{}.tmp", getpid(), attempt);
      file_.reset(std::fopen(draft_.c_str(), "wxe"));
      if (!file_ && errno != EEXIST) throw_errno(errno == EACCES ? "in the folder of " + path_ : path_);
    }
  }
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;
  ~Replacement() {
    if (!draft_.empty()) unlink(draft_.c_str());
  }

  void commit(std::string_view bytes) {
    if (struct stat old{}; stat(target_.c_str(), &old) == 0) fchmod(fileno(file_.get()), old.st_mode & ACCESSPERMS);
    write_all(file_.get(), bytes, path_);
    if (fsync(fileno(file_.get())) != 0) throw_errno(path_);
    if (std::rename(draft_.c_str(), target_.c_str()) == 0) return draft_.clear();
    // A file that is mounted into a container, or another user's in a sticky folder, can only be written over.
    if (errno != EBUSY && errno != EPERM) throw_errno(path_);
    write_all(Stream(std::fopen(target_.c_str(), "we")).get(), bytes, path_);
  }

 private:
  std::string path_;
  fs::path target_;
  fs::path draft_;
  Stream file_;
};

}  // namespace

std::string read_file(const std::string& path, size_t limit) {
  const Stream file(std::fopen(path.c_str(), "rbe"));
  const auto too_large = [&] {
    return UsageError(fmt::format("{} is larger than the limit of {} bytes", path, limit));
  };
  std::string bytes;
  if (struct stat facts{}; file && fstat(fileno(file.get()), &facts) == 0 && S_ISREG(facts.st_mode)) {
    if (static_cast<size_t>(facts.st_size) > limit) throw too_large();
    bytes.reserve(facts.st_size);
  }
  std::array<char, 65536> block;
  while (const size_t count = file ? std::fread(block.data(), 1, block.size(), file.get()) : 0) {
    if (bytes.size() + count > limit) throw too_large();
    bytes.append(block.data(), count);
  }
  if (!file || std::ferror(file.get()) != 0) {
    throw UsageError(fmt::format("cannot read {}: {}", path, std::strerror(errno)));
  }
  return bytes;
}

std::string read_text_file(const std::string& path, size_t limit) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  std::string text = read_file(path, limit);
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    throw UsageError(path + " is UTF-16; save it as UTF-8");
  }
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  return text;
}

std::vector<std::string> list_folder(const std::string& folder) {
  std::vector<std::string> paths;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) paths.push_back(entry.path());
  std::sort(paths.begin(), paths.end());
  return paths;
}

bool is_standard_output(std::string_view path) {
  return path == "-" || path == "/dev/stdout" || path == "/dev/fd/1" || path == "/proc/self/fd/1";
}

bool is_stream(const std::string& path) {
  std::error_code ignored;
  const bool is_descriptor =
      path == "/dev/stderr" || path.starts_with("/dev/fd/") || path.starts_with("/proc/self/fd/");
  return is_standard_output(path) || is_descriptor || fs::is_other(path, ignored);
}

void require_writable(const std::string& path) {
  if (is_standard_output(path)) return;
  if (path.empty()) throw UsageError("the name of an output file is empty");
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) throw UsageError(fmt::format("cannot write {}: it is a folder", path));
  try {
    if (access(path.c_str(), W_OK) != 0 && errno != ENOENT) throw_errno(path);
    if (!is_stream(path)) const Replacement trial(path);
  } catch (const std::system_error& error) {
    throw UsageError(error.what());
  }
}

void write_whole_file(const std::string& path, std::string_view bytes) {
  if (is_standard_output(path)) {
    write_all(stdout, bytes, "to standard output");
  } else if (is_stream(path)) {
    write_all(Stream(std::fopen(path.c_str(), "ae")).get(), bytes, path);
  } else {
    Replacement(path).commit(bytes);
  }
}

TemporaryFile::TemporaryFile(std::string_view bytes) : path_(fs::temp_directory_path() / "clrun-XXXXXX") {
  const int descriptor = mkostemp(path_.data(), O_CLOEXEC);
  if (descriptor < 0) throw_errno(path_);
  try {
    write_all(Stream(fdopen(descriptor, "w")).get(), bytes, path_);
  } catch (const std::system_error&) {
    unlink(path_.c_str());
    throw;
  }
}

TemporaryFile::~TemporaryFile() { unlink(path_.c_str()); }

TemporaryFolder::TemporaryFolder() : path_(fs::temp_directory_path() / "clrun-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) throw_errno(path_);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

void TemporaryFolder::write(const std::string& name, std::string_view bytes) const {
  const fs::path file = fs::path(path_) / name;
  fs::create_directories(file.parent_path());
  write_whole_file(file, bytes);
}

}  // namespace clrun
