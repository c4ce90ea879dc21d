#include "compat/probe.hpp"

#include <algorithm>
#include <array>
#include <future>
#include <vector>

#include "base/file.hpp"
#include "base/format.hpp"
#include "compat/dialect.hpp"
#include "compat/presentation.hpp"
#include "jostle/error.hpp"
#include "json/compare.hpp"
#include "json/pointer.hpp"
#include "os/sha256.hpp"
#include "target/process/run.hpp"

namespace jostle::compat {
namespace {

using target::Ending;

std::string hex_digest(std::string_view bytes) {
  std::string hex;
  for (const unsigned char byte : os::sha256(bytes)) hex += formatted("{:02x}", byte);
  return hex;
}

bool has_ended_by_itself(const target::Reply& reply) {
  return reply.ending == Ending::exited || reply.ending == Ending::signalled;
}

Run summary_of(const target::Reply& reply) {
  constexpr int killed_by_us = -9;
  Run run{.exit_code = killed_by_us,
          .duration_ms = std::chrono::round<std::chrono::milliseconds>(reply.duration).count(),
          .stdout_bytes = reply.output.size(),
          .stderr_bytes = reply.errors.size()};
  if (has_ended_by_itself(reply)) run.exit_code = reply.ending == Ending::exited ? reply.code : -reply.code;
  return run;
}

Status status_of_failure(Ending ending) {
  if (ending == Ending::timed_out) return Status::timeout;
  return ending == Ending::flooded ? Status::output_limit : Status::target_error;
}

std::string_view name_of(json::Difference::Kind kind) {
  constexpr std::array names{"type", "value", "member", "length"};
  return names.at(static_cast<std::size_t>(kind));
}

/// Runs cases, and judges each output against the first.
class CaseRunner {
 public:
  explicit CaseRunner(const Options& options)
      : options_(options), pointer_(json::parse_pointer(options.pointer.value_or(""))) {}

  Case run(std::string_view name, std::string_view input, const std::string& digest) {
    Case item{name, digest, input.size()};
    target::Reply reply;
    try {
      reply = target::run_process(options_.launch, {input}, options_.timeout);
    } catch (const Error& error) {
      item.status = Status::launch_error;
      item.explanation = error.what();
      return item;
    }
    const bool is_as_before = baseline_ && baseline_->source() == reply.output;
    Run& summary = item.run.emplace(summary_of(reply));
    if (has_ended_by_itself(reply)) {
      // Comparing bytes takes a tenth of the time of hashing them.
      const std::string output_digest = is_as_before            ? baseline_digest_
                                        : reply.output == input ? digest
                                                                : hex_digest(reply.output);
      if (!baseline_) baseline_digest_ = output_digest;
      summary.stdout_sha256 = output_digest;
    }
    if (!reply.succeeded()) {
      item.status = status_of_failure(reply.ending);
      item.explanation = target::describe_ending(reply);
    } else if (!is_as_before) {
      judge_output(item, std::move(reply.output));
    }
    return item;
  }

 private:
  void judge_output(Case& item, std::string output) {
    json::Parsed parsed = parse_dialect(std::move(output));
    if (!parsed.document) {
      item.status = Status::invalid_json;
      item.explanation = parsed.error.message("stdout");
      return;
    }
    const auto selected = json::resolve(*parsed.document, pointer_);
    if (!selected) {
      item.status = Status::missing_pointer;
      item.difference = {options_.pointer.value_or(""), "missing"};
    } else if (!baseline_) {
      baseline_ = std::move(parsed.document);
      selected_ = *selected;
    } else if (auto difference = json::first_difference({&*baseline_, selected_}, {&*parsed.document, *selected})) {
      item.status = Status::different_output;
      item.difference = {std::move(difference->pointer), name_of(difference->kind)};
    }
  }

  const Options& options_;
  json::Pointer pointer_;
  std::optional<json::Document> baseline_;
  std::string baseline_digest_;
  json::TokenId selected_ = json::root;
};

json::Document read_fixture(const Options& options) {
  json::Parsed parsed = parse_dialect(read_file(options.input, options.launch.max_bytes));
  if (!parsed.document) throw_error(parsed.error.message(options.input));
  return std::move(*parsed.document);
}

/// A presentation that is too large must be refused before anything runs, but memory cannot hold them all.
void check_sizes(const json::Document& fixture, std::uint64_t max_bytes) {
  if (size_bound(fixture) <= max_bytes) return;
  Buffer buffer;
  for (const Presentation& presentation : presentations) present(buffer, fixture, presentation, max_bytes);
}

}  // namespace

Report probe(const Options& options) {
  const json::Document fixture = read_fixture(options);
  check_sizes(fixture, options.launch.max_bytes);

  // Each presentation is written and hashed while the one before it runs. For a small one, a thread would cost more.
  const auto policy =
      fixture.source().size() > 16'384 ? std::launch::async | std::launch::deferred : std::launch::deferred;
  std::vector<Presentation> chosen(presentations.begin(), presentations.end());
  std::erase_if(chosen, [&](const Presentation& one) { return has_nothing_to_escape(fixture, one); });
  std::array<Buffer, 2> buffers;
  const auto prepare = [&](std::size_t index) {
    present(buffers.at(index % 2), fixture, chosen.at(index), options.launch.max_bytes);
    return hex_digest(buffers.at(index % 2).text());
  };
  std::future<std::string> next_digest = std::async(policy, prepare, 0);

  CaseRunner runner(options);
  Report report{.pointer = options.pointer};
  const std::string fixture_digest = hex_digest(fixture.source());
  for (const std::string_view name : {"original", "baseline-repeat"}) {
    const Status status = report.cases.emplace_back(runner.run(name, fixture.source(), fixture_digest)).status;
    if (status == Status::passed) continue;
    report.verdict = status == Status::different_output ? Verdict::unstable_baseline : Verdict::baseline_failed;
    return report;
  }
  for (std::size_t index = 0; index < chosen.size(); ++index) {
    const std::string digest = next_digest.get();
    if (index + 1 < chosen.size()) next_digest = std::async(policy, prepare, index + 1);
    if (std::ranges::count(report.cases, digest, &Case::input_sha256) > 0) continue;
    report.cases.push_back(runner.run(chosen.at(index).name, buffers.at(index % 2).text(), digest));
    if (report.cases.back().status != Status::passed) report.verdict = Verdict::failed;
  }
  return report;
}

}  // namespace jostle::compat
