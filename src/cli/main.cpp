#include <exception>
#include <new>
#include <string_view>

#include "base/format.hpp"
#include "cli/command_line.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "os/system.hpp"

int main(int argc, char** argv) {
  using namespace jostle::cli;
  jostle::os::keep_freed_memory();
  jostle::os::fit_threads_to_memory_limit();
  try {
    // Describing the commands would take longer than all the rest of it.
    if (argc > 1 && std::string_view(argv[1]) == "--version") {
      print("jostle " JOSTLE_VERSION "\n");
      return exit_passed;
    }
    return dispatch(all_commands(), {argv + 1, argv + argc});
  } catch (const std::bad_alloc&) {
    print_note("jostle: out of memory; a smaller input or fewer --jobs need less\n");
  } catch (const std::exception& error) {
    print_note(jostle::formatted("jostle: {}\n", error.what()));
  }
  jostle::os::end_if_interrupted();
  return exit_not_tested;
}
