#include "target/programs.hpp"

#include <algorithm>
#include <filesystem>

#include "base/format.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "target/executors.hpp"
#include "target/header.hpp"

namespace jostle::target {
namespace {

namespace fs = std::filesystem;

/// With a final slash. In the root folder that gives "//", which rightly starts no path.
std::string here() { return fs::current_path().generic_string() + '/'; }

/// A path near the working directory moves with the checkout. One elsewhere, such as /usr/bin/jq, does not.
std::string neutral_word(const std::string& word) {
  std::string relative = replaced(word, here(), "");
  const fs::path path = fs::path(relative).lexically_normal();
  std::error_code unknown;
  if (!fs::path(relative).has_parent_path() || !fs::exists(path, unknown)) return relative;
  const fs::path folder = fs::current_path();
  const bool is_near = path.is_absolute() && path.has_relative_path() && folder.has_relative_path() &&
                       *path.relative_path().begin() == *folder.relative_path().begin();
  return (is_near ? path.lexically_relative(folder) : path).generic_string();
}

void make_relative(std::string& word) {
  if (word.starts_with(here())) word.replace(0, here().size(), "./");
}

}  // namespace

Traits common_traits(std::span<const Program> programs) {
  Traits common = programs.front().target->traits();
  for (const Program& program : programs) {
    const Traits own = program.target->traits();
    common.one_line = common.one_line || own.one_line;
    common.default_jobs = std::min(common.default_jobs, own.default_jobs);
    common.most_jobs = std::min(common.most_jobs, own.most_jobs);
  }
  return common;
}

Programs::Programs(const Spec& tested, std::span<const std::vector<std::string>> against, const std::string& name,
                   const os::Stop* stop) {
  add(name.empty() ? program_name(tested) : name, make_target(tested, stop));
  if (name.empty() && !tested.url.empty()) list_.front().former_name = url_path(tested);
  for (const std::vector<std::string>& command : against) {
    add(program_name({.command = without_credentials(command, tested)}), make_peer(tested, command, stop));
  }
}

void Programs::add(std::string name, std::unique_ptr<Target> target) {
  targets_.push_back(std::move(target));
  list_.push_back({std::move(name), targets_.back().get()});
}

std::string url_path(const Spec& spec) {
  const std::string address = spec.url.substr(0, spec.url.find_first_of("?#"));
  const std::size_t path = address.find('/', address.find("//") + 2);
  if (path != std::string::npos) return address.substr(path);
  return address.starts_with("${") ? address : "/";
}

std::string program_name(const Spec& spec) {
  if (!spec.url.empty())
    return method_of(spec) == "POST" ? url_path(spec) : formatted("{} {}", method_of(spec), url_path(spec));
  if (const std::size_t colon = spec.call.rfind(':'); colon != std::string::npos)
    return shell_word(neutral_word(spec.call.substr(0, colon)) + spec.call.substr(colon));
  std::vector<std::string> words;
  words.reserve(spec.command.size());
  for (const std::string& word : spec.command) words.push_back(neutral_word(word));
  return shell_line(words);
}

std::vector<std::string> portable(std::vector<std::string> command) {
  for (std::string& word : command) make_relative(word);
  return command;
}

Spec portable(Spec spec) {
  make_relative(spec.init);
  make_relative(spec.log);
  // A relative word would be looked up from there instead.
  if (!spec.cwd.empty()) {
    make_relative(spec.cwd);
    return spec;
  }
  make_relative(spec.call);
  for (auto* command : {&spec.command, &spec.start, &spec.reset, &spec.interpreter})
    *command = portable(std::move(*command));
  return spec;
}

}  // namespace jostle::target
