#pragma once

#include <array>

#include "os/process.hpp"
#include "os/windows/handle.hpp"

namespace jostle::os {

/// A child and everything that it starts. They die with this object, and with us, however we end.
class Job {
 public:
  /// Starts the program with these handles as its standard streams, and no other of ours. Throws Error that says why
  /// it could not.
  Job(const Launch& launch, std::array<HANDLE, 3> streams);
  ~Job() { end(); }
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  HANDLE process() const { return process_.get(); }
  bool has_exited() const { return WaitForSingleObject(process(), 0) == WAIT_OBJECT_0; }
  void ask_to_end() const;

  /// Kills what is left, and returns the child's exit status.
  DWORD end();

 private:
  Handle job_;
  Handle process_;
};

}  // namespace jostle::os
