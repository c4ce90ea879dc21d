#pragma once

#include <string>
#include <string_view>

#include "os/posix/descriptor.hpp"

namespace jostle::os {

/// A file with no name, to be the standard input of one process after another.
class InputFile {
 public:
  InputFile();

  int descriptor() const { return file_.get(); }

  /// The next read, by any process that shares the descriptor, starts at the first of these bytes.
  void fill(std::string_view bytes) const;

 private:
  Descriptor file_;
};

/// Unlike write_file(), it keeps the file that is there, which is several times as fast.
void overwrite_file(const std::string& path, std::string_view bytes);

}  // namespace jostle::os
