#include <cstdio>
#include <exception>
#include <new>

#include "base/file.hpp"
#include "base/format.hpp"
#include "compat/options.hpp"
#include "compat/probe.hpp"
#include "os/system.hpp"

namespace jostle::compat {
namespace {

void print(std::string_view text) { write_stream(stdout, "the output", text); }

void print_error(const char* message) { static_cast<void>(std::fprintf(stderr, "json-repr-probe: %s\n", message)); }

Report probe_until_interrupted(Options options) {
  const os::Interruptions interruptions;
  options.launch.stop = &interruptions.stop();
  try {
    Report report = probe(options);
    interruptions.end_if_caught();
    return report;
  } catch (...) {
    interruptions.end_if_caught();
    throw;
  }
}

int run(const Options& options) {
  if (options.action != Action::probe) {
    print(options.action == Action::help ? help_text() : "json-repr-probe 0.2.0 (jostle " JOSTLE_VERSION ")\n");
    return 0;
  }
  const Report report = probe_until_interrupted(options);
  print(options.format == Format::json ? json_report(report) : text_report(report));
  for (const Case& item : report.cases) {
    if (!item.explanation.empty()) print_error(formatted("{}: {}", item.name, item.explanation).c_str());
  }
  return exit_status(report);
}

}  // namespace
}  // namespace jostle::compat

int main(int argc, char** argv) {
  using namespace jostle::compat;
  jostle::os::fit_threads_to_memory_limit();
  try {
    return run(parse_options(argc, argv));
  } catch (const std::bad_alloc&) {
    print_error("out of memory");
  } catch (const std::exception& error) {
    print_error(error.what());
  }
  return 2;
}
