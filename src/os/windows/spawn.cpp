#include "os/windows/spawn.hpp"

#include <span>
#include <vector>

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/windows/command_line.hpp"

namespace jostle::os {
namespace {

namespace fs = std::filesystem;

/// What a new process is given beyond STARTUPINFO. The handles must outlive it.
class Attributes {
 public:
  Attributes(std::span<HANDLE> inherited, std::span<HANDLE> jobs) {
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 2, 0, &size);
    storage_.resize(size);
    if (!InitializeProcThreadAttributeList(get(), 2, 0, &size) || !set(PROC_THREAD_ATTRIBUTE_HANDLE_LIST, inherited) ||
        !set(PROC_THREAD_ATTRIBUTE_JOB_LIST, jobs)) {
      fail_with_last_error("set up a process");
    }
  }
  ~Attributes() { DeleteProcThreadAttributeList(get()); }
  Attributes(const Attributes&) = delete;
  Attributes& operator=(const Attributes&) = delete;

  LPPROC_THREAD_ATTRIBUTE_LIST get() { return reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage_.data()); }

 private:
  bool set(DWORD_PTR attribute, std::span<HANDLE> handles) {
    return UpdateProcThreadAttribute(get(), 0, attribute, handles.data(), handles.size_bytes(), nullptr, nullptr);
  }

  std::vector<char> storage_;
};

Handle make_job() {
  Handle job(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  // Without the second, a crash waits in a dialog, and looks like a hang.
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  if (!job.is_open() ||
      !SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits)) {
    fail_with_last_error("create a job object");
  }
  return job;
}

bool is_empty(HANDLE job) {
  JOBOBJECT_BASIC_ACCOUNTING_INFORMATION counts{};
  QueryInformationJobObject(job, JobObjectBasicAccountingInformation, &counts, sizeof counts, nullptr);
  return counts.ActiveProcesses == 0;
}

fs::path working_directory(const std::string& cwd) {
  if (cwd.empty()) return fs::current_path();
  std::error_code error;
  if (!fs::is_directory(cwd, error)) {
    fail("cannot use {} as the working directory (--cwd): {}", visible(cwd),
         error ? error.message() : "it is not a folder");
  }
  return fs::absolute(cwd);
}

std::string launch_problem(DWORD error) {
  if (error == ERROR_BAD_EXE_FORMAT || error == ERROR_EXE_MACHINE_TYPE_MISMATCH) {
    return "it is not an executable for this Windows; a script needs its interpreter before it, as in python script.py";
  }
  return error_text(error);
}

}  // namespace

Job::Job(const Launch& launch, std::array<HANDLE, 3> streams) : job_(make_job()) {
  if (launch.command.empty()) fail("there is no command to run");
  const fs::path folder = working_directory(launch.cwd);
  CommandLine line = command_line(launch.command, folder);

  // The child is in the job from birth, and does not inherit the pipes that other threads have made for theirs.
  std::array jobs{job_.get()};
  Attributes attributes(streams, jobs);
  STARTUPINFOEXW startup{.StartupInfo = {.cb = sizeof startup,
                                         .dwFlags = STARTF_USESTDHANDLES,
                                         .hStdInput = streams[0],
                                         .hStdOutput = streams[1],
                                         .hStdError = streams[2]},
                         .lpAttributeList = attributes.get()};
  // In a group of its own it ignores the user's Ctrl-C, which would pass for a crash.
  constexpr DWORD flags = EXTENDED_STARTUPINFO_PRESENT | CREATE_NEW_PROCESS_GROUP | CREATE_UNICODE_ENVIRONMENT;
  PROCESS_INFORMATION child{};
  if (!CreateProcessW(line.program.c_str(), line.text.data(), nullptr, nullptr, TRUE, flags, nullptr, folder.c_str(),
                      &startup.StartupInfo, &child)) {
    const DWORD error = GetLastError();
    fail("cannot run {}: {}", shell_word(launch.command.front()), launch_problem(error));
  }
  CloseHandle(child.hThread);
  process_ = Handle(child.hProcess);
}

void Job::ask_to_end() const {
  if (!has_exited()) GenerateConsoleCtrlEvent(CTRL_BREAK_EVENT, GetProcessId(process()));
}

DWORD Job::end() {
  if (job_.is_open()) {
    TerminateJobObject(job_.get(), 1);
    WaitForSingleObject(process(), INFINITE);
    // Killing only begins here, and a folder cannot be removed while a process is in it. No event surely tells the end.
    const Clock::time_point deadline = deadline_after(Seconds(2));
    while (!is_empty(job_.get()) && Clock::now() < deadline) Sleep(1);
    job_.close();
  }
  DWORD status = 0;
  GetExitCodeProcess(process(), &status);
  return status;
}

}  // namespace jostle::os
