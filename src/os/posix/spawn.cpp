#include "os/posix/spawn.hpp"

#include <spawn.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <filesystem>

#include "base/format.hpp"
#include "base/text.hpp"

#ifdef __APPLE__
#include <crt_externs.h>
#define environ (*_NSGetEnviron())
#endif

namespace jostle::os {
namespace {

namespace fs = std::filesystem;

struct SpawnSettings {
  SpawnSettings() {
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
  }
  ~SpawnSettings() {
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
  }
  SpawnSettings(const SpawnSettings&) = delete;
  SpawnSettings& operator=(const SpawnSettings&) = delete;

  posix_spawn_file_actions_t actions{};
  posix_spawnattr_t attributes{};
};

/// posix_spawn gives one error number for the folder, the program and its interpreter alike.
std::string launch_problem(const Launch& launch, int error) {
  std::error_code ignored;
  const std::string& program = launch.command.front();
  const fs::path path = fs::path(launch.cwd) / program;
  const bool searched = program.find('/') == std::string::npos;
  if (error == ENOENT && searched) {
    const bool here = fs::is_regular_file(path, ignored);
    return here ? formatted("not found on PATH; for the file here, write ./{}", visible(program)) : "not found on PATH";
  }
  if (error == ENOENT) {
    return fs::exists(path, ignored) ? "the interpreter that its #! line names was not found (or the line ends in CRLF)"
                                     : "no such file";
  }
  if (error == EACCES)
    return !searched && fs::is_directory(path, ignored) ? "it is a folder" : "it is not executable (chmod +x)";
  if (error == ENOEXEC) return "it is not an executable format; a script needs a #! line";
  return std::generic_category().message(error);
}

[[noreturn]] void fail_to_launch(const Launch& launch, int error) {
  if (!launch.cwd.empty() && access((launch.cwd + "/.").c_str(), X_OK) != 0) {
    fail("cannot use {} as the working directory (--cwd): {}", visible(launch.cwd),
         std::generic_category().message(errno));
  }
  fail("cannot run {}: {}", shell_word(launch.command.front()), launch_problem(launch, error));
}

std::vector<char*> environment_with(std::vector<std::string>& added) {
  std::vector<char*> variables;
  for (char** own = environ; *own != nullptr; ++own) {
    const std::string_view name(*own, std::string_view(*own).find('=') + 1);
    if (std::ranges::none_of(added, [&](const std::string& setting) { return setting.starts_with(name); }))
      variables.push_back(*own);
  }
  for (std::string& setting : added) variables.push_back(setting.data());
  variables.push_back(nullptr);
  return variables;
}

}  // namespace

pid_t spawn(const Launch& launch, const std::array<int, 3>& streams) {
  if (launch.command.empty()) fail("there is no command to run");
  SpawnSettings settings;
  int standard = STDIN_FILENO;
  for (const int stream : streams) posix_spawn_file_actions_adddup2(&settings.actions, stream, standard++);
  for (const auto& [ours, theirs] : launch.descriptors)
    posix_spawn_file_actions_adddup2(&settings.actions, ours, theirs);
  if (!launch.cwd.empty()) posix_spawn_file_actions_addchdir_np(&settings.actions, launch.cwd.c_str());

  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&settings.attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&settings.attributes, &signals);
  short flags = POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF;
#ifdef __APPLE__
  flags |= POSIX_SPAWN_CLOEXEC_DEFAULT;
#endif
  posix_spawnattr_setflags(&settings.attributes, flags);

  std::vector<std::string> words = launch.command;
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  std::vector<std::string> added = launch.environment;
  const std::vector<char*> variables = added.empty() ? std::vector<char*>() : environment_with(added);

  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments[0], &settings.actions, &settings.attributes, arguments.data(),
                                 variables.empty() ? environ : variables.data());
  if (error != 0) fail_to_launch(launch, error);
#ifdef __linux__
  // posix_spawn cannot set limits. Our executables lower their own, which children inherit; this serves library users.
  rlimit core{};
  if (getrlimit(RLIMIT_CORE, &core) == 0 && core.rlim_cur != 0) {
    core.rlim_cur = 0;
    prlimit(child, RLIMIT_CORE, &core, nullptr);
  }
#endif
  return child;
}

}  // namespace jostle::os
