// Part of each executable, never of the library. With tool.manifest, it gives main() what it has on other systems:
// arguments in UTF-8 as they were typed, streams that carry bytes, and a terminal that reads UTF-8 and colours.

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <array>
#include <cstdio>

extern "C" {
// Otherwise the C runtime may replace a pattern such as /items/* with the names of files.
int _dowildcard = 0;
}

namespace {

/// A console outlives us, so what we change in it is changed back.
class Console {
 public:
  Console() {
    for (std::FILE* const stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
    // Both are read first, since they are one screen as a rule.
    for (Screen& screen : screens_) screen.is_console = GetConsoleMode(screen.handle, &screen.mode);
    for (const Screen& screen : screens_) {
      if (!screen.is_console) continue;
      SetConsoleMode(screen.handle, screen.mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
      SetConsoleOutputCP(CP_UTF8);
    }
    SetConsoleCtrlHandler(on_interruption, TRUE);
  }
  ~Console() { restore(); }
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

 private:
  struct Screen {
    HANDLE handle;
    DWORD mode = 0;
    bool is_console = false;
  };

  static BOOL WINAPI on_interruption(DWORD event);

  void restore() const {
    for (const Screen& screen : screens_) {
      if (!screen.is_console) continue;
      SetConsoleMode(screen.handle, screen.mode);
      SetConsoleOutputCP(code_page_);
    }
  }

  UINT code_page_ = GetConsoleOutputCP();
  std::array<Screen, 2> screens_{{{GetStdHandle(STD_OUTPUT_HANDLE)}, {GetStdHandle(STD_ERROR_HANDLE)}}};
};

const Console console;

/// The last handler before the system's own, which ends the process without destructors.
BOOL WINAPI Console::on_interruption(DWORD /*event*/) {
  console.restore();
  return FALSE;
}

}  // namespace
