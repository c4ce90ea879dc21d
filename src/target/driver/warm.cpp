#include "target/driver/warm.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <optional>

#include "base/format.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "target/driver/driven_target.hpp"
#include "target/process/files.hpp"
#include "target/process/locate.hpp"
#include "target/process/process.hpp"
#include "target/with_cold_runs.hpp"

namespace jostle::target {
namespace {

/// Fewer runs are over before the advice could have helped.
constexpr std::uint64_t runs_for_advice = 200;

/// The command as the system runs it: with the words of its program's #! line in front, if it has one.
std::vector<std::string> interpreted_command(const Spec& spec) {
  if (std::ranges::any_of(spec.command, names_python)) return spec.command;
  const std::string file = program_file(spec);
  constexpr std::size_t longest_line = 256;  // As much as Linux reads of it.
  std::string line(longest_line, '\0');
  std::ifstream(file).getline(line.data(), static_cast<std::streamsize>(line.size()));
  line.resize(line.find('\0'));
  if (!line.starts_with("#!")) return spec.command;
  std::vector<std::string> words = split(trimmed(line.substr(2)), " ");
  std::erase(words, "");
  const bool is_searched = !std::filesystem::path(spec.command.front()).has_parent_path();
  words.push_back(is_searched ? std::filesystem::absolute(file).string() : spec.command.front());
  words.insert(words.end(), spec.command.begin() + 1, spec.command.end());
  return words;
}

std::optional<DriverCommand> warm_command(const Spec& spec) {
  const std::vector<std::string> words = interpreted_command(spec);
  auto word = std::ranges::find_if(words, names_python);
  if (word == words.end()) return std::nullopt;
  // Python's own flags, of which these have a value.
  for (++word; word != words.end() && word->starts_with('-') && !word->starts_with("-m"); ++word) {
    const bool has_value = word->starts_with("-W") || word->starts_with("-X");
    if (*word == "-" || (!has_value && word->find_first_of("cm") != std::string::npos)) return std::nullopt;
    if (has_value && word->size() == 2 && word + 1 != words.end()) ++word;
  }
  DriverCommand command{Language::python, {words.begin(), word}, {"warm", std::to_string(spec.max_bytes), "script"}};
  if (word != words.end() && word->starts_with("-m")) {
    command.arguments.back() = "module";
    if (word->size() > 2) command.arguments.push_back(word->substr(2));
    ++word;
  }
  command.arguments.insert(command.arguments.end(), word, words.end());
  return command.arguments.size() > 3 ? std::optional(std::move(command)) : std::nullopt;
}

/// The fastest run of all does little more than start. Only the fastest runs count, since load slows any other.
class TimedTarget final : public Target {
 public:
  explicit TimedTarget(std::unique_ptr<Target> inner) : inner_(std::move(inner)) {}

  Traits traits() const override { return inner_->traits(); }
  std::unique_ptr<Worker> open() override { return std::make_unique<TimedWorker>(*this); }

  std::vector<std::string> notes() const override {
    if (runs_ < runs_for_advice || fastest_ < fastest_success_ / 2) return {};
    return {"most of each run is Python starting; with --warm it starts once, and cases run many times as fast"};
  }

 private:
  class TimedWorker final : public Worker {
   public:
    explicit TimedWorker(TimedTarget& target) : target_(&target), inner_(target.inner_->open()) {}

    Reply run(const Request& request) override {
      Reply reply = inner_->run(request);
      const std::scoped_lock lock(target_->mutex_);
      ++target_->runs_;
      target_->fastest_ = std::min(target_->fastest_, reply.duration);
      if (reply.succeeded()) target_->fastest_success_ = std::min(target_->fastest_success_, reply.duration);
      return reply;
    }

   private:
    TimedTarget* target_;
    std::unique_ptr<Worker> inner_;
  };

  std::unique_ptr<Target> inner_;
  std::mutex mutex_;
  std::uint64_t runs_ = 0;
  Seconds fastest_ = Seconds::max();
  Seconds fastest_success_ = Seconds::max();
};

}  // namespace

bool can_be_warm(const Spec& spec) { return !uses_folder(spec) && warm_command(spec).has_value(); }

std::unique_ptr<Target> warm_target(const Spec& spec, const os::Stop* stop, Reset reset) {
  std::optional<DriverCommand> command = warm_command(spec);
  if (!command) {
    fail("--warm needs a Python script, `python3 -m MODULE` or a program whose #! line names Python, not: {}",
         shell_line(spec.command));
  }
  auto cold = process_target(spec, stop, reset);
  return with_cold_runs(std::move(cold), driven_target(std::move(*command), spec, stop, std::move(reset)), "--warm");
}

std::unique_ptr<Target> cold_python_target(const Spec& spec, const os::Stop* stop, Reset reset) {
  return std::make_unique<TimedTarget>(process_target(spec, stop, std::move(reset)));
}

}  // namespace jostle::target
