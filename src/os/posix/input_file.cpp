#include "os/posix/input_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace jostle::os {
namespace {

void overwrite(const Descriptor& file, std::string_view bytes) {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t wrote = pwrite(file.get(), &bytes[done], bytes.size() - done, static_cast<off_t>(done));
    if (wrote < 0) fail_with_errno("write the input file");
    done += static_cast<std::size_t>(wrote);
  }
  if (ftruncate(file.get(), static_cast<off_t>(bytes.size())) != 0) fail_with_errno("write the input file");
}

}  // namespace

InputFile::InputFile() : file_(memfd_create("input", MFD_CLOEXEC)) {
  if (!file_.is_open()) fail_with_errno("create the input file");
  file_ = at_least(STDERR_FILENO + 1, std::move(file_));
}

void InputFile::fill(std::string_view bytes) const {
  overwrite(file_, bytes);
  lseek(file_.get(), 0, SEEK_SET);
}

void overwrite_file(const std::string& path, std::string_view bytes) {
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666));
  if (!file.is_open()) fail_with_errno("create the input file");
  overwrite(file, bytes);
}

}  // namespace jostle::os
