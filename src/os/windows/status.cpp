#include "os/windows/status.hpp"

#include <algorithm>
#include <array>

#include "base/format.hpp"
#include "os/system.hpp"

namespace jostle::os {
namespace {

struct Named {
  std::uint32_t code;
  const char* name;
};

constexpr auto names = std::to_array<Named>({
    // The numbers that all POSIX systems share. Findings saved there hold them, and ported shells add them to 128.
    {4, "SIGILL"},
    {6, "SIGABRT"},
    {8, "SIGFPE"},
    {killed_by_us, "SIGKILL"},
    {11, "SIGSEGV"},
    {0x80000002, "SIGBUS"},   // STATUS_DATATYPE_MISALIGNMENT
    {0x80000003, "SIGTRAP"},  // STATUS_BREAKPOINT
    {0xC0000005, "SIGSEGV"},  // STATUS_ACCESS_VIOLATION
    {0xC0000006, "SIGBUS"},   // STATUS_IN_PAGE_ERROR
    {0xC000001D, "SIGILL"},   // STATUS_ILLEGAL_INSTRUCTION
    {0xC0000094, "SIGFPE"},   // STATUS_INTEGER_DIVIDE_BY_ZERO
    {0xC0000095, "SIGFPE"},   // STATUS_INTEGER_OVERFLOW
    {0xC00000FD, "SIGSEGV"},  // STATUS_STACK_OVERFLOW
    {0xC0000135, "a missing DLL"},
    {0xC000013A, "SIGINT"},   // STATUS_CONTROL_C_EXIT
    {0xC0000374, "SIGABRT"},  // STATUS_HEAP_CORRUPTION
    {0xC0000409, "SIGABRT"},  // STATUS_STACK_BUFFER_OVERRUN, which is also how abort() ends
    {0xE0434352, "SIGABRT"},  // An exception of .NET that nothing caught
    {0xE06D7363, "SIGABRT"},  // The same of Visual C++
});

const Named* find_named(std::uint32_t code) {
  const auto* const named = std::ranges::find(names, code, &Named::code);
  return named != names.end() ? named : nullptr;
}

}  // namespace

bool is_crash(std::uint32_t status) {
  const bool is_system_error = status >> 16 == 0xC000;
  return is_system_error || (status >> 31 == 1 && find_named(status) != nullptr);
}

std::string signal_name(int signal) {
  if (const Named* const named = find_named(static_cast<std::uint32_t>(signal))) return named->name;
  return signal < 0 ? "an exception" : formatted("signal {}", signal);
}

}  // namespace jostle::os
