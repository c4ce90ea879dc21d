#include "os/system.hpp"

#include <io.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <mutex>
#include <thread>

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/windows/handle.hpp"

namespace jostle::os {
namespace {

// A console's handler can reach nothing but globals, from a thread of its own. Only Interruptions sets these.
std::mutex handler_mutex;
Stop* handled_stop = nullptr;
std::atomic<bool> was_interrupted = false;

BOOL WINAPI request_stop(DWORD event) {
  const std::scoped_lock lock(handler_mutex);
  if (handled_stop == nullptr || (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)) return FALSE;
  was_interrupted = true;
  handled_stop->request();
  return TRUE;
}

void handle_with(Stop* stop) {
  const std::scoped_lock lock(handler_mutex);
  handled_stop = stop;
}

}  // namespace

unsigned core_count() { return std::max(std::thread::hardware_concurrency(), 1U); }

// A process may have millions of handles, so this is only the bound that other systems have too.
unsigned most_children() { return largest_child_count; }

unsigned terminal_width(std::FILE* stream) {
  auto* const console = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
  DWORD mode = 0;
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  // A console that would print our escape sequences as text counts as a file.
  if (!GetConsoleMode(console, &mode) || (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) == 0) return 0;
  if (!GetConsoleScreenBufferInfo(console, &screen)) return 80;
  return static_cast<unsigned>(screen.srWindow.Right - screen.srWindow.Left + 1);
}

void with_folder_locked(const std::string& folder, const std::function<void()>& work) {
  const std::string action = formatted("lock the folder {}", visible(folder));
  // A folder cannot be locked, so a mutex stands for it, named by what is the same through every path.
  const Handle opened(CreateFileW(std::filesystem::path(folder).c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr,
                                  OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
  BY_HANDLE_FILE_INFORMATION identity{};
  if (!opened.is_open() || !GetFileInformationByHandle(opened.get(), &identity)) fail_with_last_error(action);
  const std::string name = formatted("Global\\jostle-{:x}-{:x}-{:x}", identity.dwVolumeSerialNumber,
                                     identity.nFileIndexHigh, identity.nFileIndexLow);
  const Handle mutex(CreateMutexA(nullptr, FALSE, name.c_str()));
  if (!mutex.is_open() || WaitForSingleObject(mutex.get(), INFINITE) == WAIT_FAILED) fail_with_last_error(action);
  const std::unique_ptr<void, decltype(&ReleaseMutex)> held(mutex.get(), ReleaseMutex);
  work();
}

void keep_freed_memory() {}  // The heap has no such setting.

void fit_threads_to_memory_limit() {}  // Only what a thread uses counts against a limit.

Interruptions::Interruptions() {
  // Children inherit this. A missing DLL would otherwise stop each of them in a dialog.
  SetErrorMode(GetErrorMode() | SEM_FAILCRITICALERRORS);
  handle_with(&stop_);
  SetConsoleCtrlHandler(request_stop, TRUE);
}

Interruptions::~Interruptions() {
  SetConsoleCtrlHandler(request_stop, FALSE);
  handle_with(nullptr);
}

void Interruptions::end_if_caught() const {
  if (stop_.requested()) end_if_interrupted();
}

void end_if_interrupted() {
  if (was_interrupted) std::exit(static_cast<int>(STATUS_CONTROL_C_EXIT));
}

}  // namespace jostle::os
