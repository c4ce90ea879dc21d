#include "target/driver/driver.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "target/process/run.hpp"

namespace jostle::target {
namespace {

/// Nothing for a frame that answers no case. `errors` is all that the case has printed.
std::optional<Driver::Answer> answer_in(Frame frame, std::string& errors) {
  const auto returned = [&](Ending ending) {
    return Reply{ending, frame.number, std::move(frame.bytes), std::exchange(errors, {})};
  };
  const auto explained = [&](Ending ending) {
    if (!errors.empty() && !errors.ends_with('\n')) errors += '\n';
    return Reply{.ending = ending, .errors = std::exchange(errors, {}) + frame.bytes};
  };
  switch (frame.kind) {
    case Frame::Kind::value:
    case Frame::Kind::text:
    case Frame::Kind::exited: return Driver::Answer{returned(Ending::exited), frame.kind == Frame::Kind::text};
    case Frame::Kind::killed: return Driver::Answer{returned(Ending::signalled)};
    case Frame::Kind::raised: return Driver::Answer{explained(Ending::raised)};
    case Frame::Kind::refused: return Driver::Answer{explained(Ending::refused)};
    case Frame::Kind::unsent: return Driver::Answer{explained(Ending::unsent)};
    case Frame::Kind::ready:
    case Frame::Kind::failed:
    case Frame::Kind::measuring:
    case Frame::Kind::coverage:
    case Frame::Kind::done:
    case Frame::Kind::last: break;
  }
  return std::nullopt;
}

void add_coverage(Frame frame, std::span<Driver::Answer> answers) {
  const auto index = static_cast<std::size_t>(frame.number);
  std::optional<Coverage> coverage = read_coverage(std::move(frame.bytes));
  if (coverage && index < answers.size())
    answers[index].reply.coverage = std::make_shared<Coverage>(std::move(*coverage));
}

std::string indented_end(std::string_view text) {
  std::string lines;
  for (const std::string& line : last_lines(text, 8)) lines += formatted("\n  {}", line);
  return lines;
}

}  // namespace

Driver::Driver(const os::Launch& launch, const std::string& marker, Seconds time_to_start)
    : process_(launch, {.then_close = false}), frames_(marker), time_to_measure_(time_to_start) {
  const std::optional<Frame> first = receive(os::deadline_after(time_to_start));
  if (first && first->kind == Frame::Kind::ready) return;
  if (first) {
    const std::size_t line = std::min(first->bytes.find('\n'), first->bytes.size());
    fail("{}{}", visible(first->bytes.substr(0, line)), indented_end(first->bytes.substr(line)));
  }
  const Reply end = finish();
  if (end.ending == Ending::timed_out) {
    fail("the code was not loaded within {:.0f} s; raise --timeout if it needs longer{}", time_to_start.count(),
         indented_end(end.errors));
  }
  fail("{} ended while it loaded the code: {}{}", shell_word(launch.command.front()), describe_ending(end),
       indented_end(end.errors));
}

void Driver::send(std::span<const Request> batch) {
  const Seconds timeout = std::ranges::max_element(batch, {}, &Request::timeout)->timeout;
  batch_ = formatted("{} {:.0f}\n", batch.size(), 1000 * timeout.count());
  for (const Request& request : batch)
    batch_.append(formatted("{} {}\n", static_cast<int>(request.watch), request.bytes.size())).append(request.bytes);
  process_.send({.bytes = batch_, .then_close = false});
}

std::vector<Driver::Answer> Driver::run(std::span<const Request> batch) {
  send(batch);
  std::vector<Answer> answers;
  std::string errors;
  os::Clock::time_point start = os::Clock::now();
  bool is_measuring = false;
  const auto deadline = [&] {
    if (is_measuring) return os::deadline_after(time_to_measure_);
    const Seconds timeout = batch[std::min(answers.size(), batch.size() - 1)].timeout;
    return start + std::chrono::duration_cast<os::Clock::duration>(timeout);
  };
  bool is_between_cases = false;
  while (std::optional<Frame> frame = receive(deadline())) {
    errors += frame->printed;
    has_ended_ = frame->kind == Frame::Kind::last;
    if ((frame->kind == Frame::Kind::done || has_ended_) && !answers.empty()) return answers;
    if (frame->kind == Frame::Kind::measuring) {
      is_measuring = is_between_cases = !answers.empty();
    } else if (frame->kind == Frame::Kind::coverage) {
      add_coverage(std::move(*frame), answers);
    } else if (std::optional<Answer> answer = answer_in(std::move(*frame), errors)) {
      const os::Clock::time_point now = os::Clock::now();
      answer->reply.duration = now - std::exchange(start, now);
      if (answers.size() < batch.size()) answers.push_back(std::move(*answer));
      is_between_cases = answers.size() == batch.size();
    }
  }
  Reply end = finish();
  end.errors = errors + end.errors;
  end.duration = os::Clock::now() - start;
  if (is_between_cases) {
    end_ = std::move(end);
  } else {
    answers.push_back({std::move(end)});
  }
  return answers;
}

bool Driver::ends_within(Seconds time) {
  const os::Clock::time_point deadline = os::deadline_after(time);
  while (!has_ended_ && receive(deadline)) continue;
  if (!has_ended_ && !is_late_) end_ = finish();
  return has_ended_;
}

std::optional<Frame> Driver::receive(os::Clock::time_point deadline) {
  using Event = os::Process::Event;
  is_late_ = false;
  bool is_exiting = false;
  while (true) {
    if (std::optional<Frame> frame = frames_.take(process_.output())) return frame;
    if (is_late_ || is_exiting) return std::nullopt;
    const std::size_t size = process_.output().size();
    const Event event = process_.wait(deadline);
    // Its last frames may still be in the pipe.
    is_exiting = event == Event::flooded || (event == Event::exited && process_.output().size() == size);
    is_late_ = event == Event::timed_out || (event == Event::output && os::Clock::now() >= deadline);
  }
}

Reply Driver::finish() {
  has_ended_ = true;
  Reply end = reply_of(process_.finish());
  std::swap(end.output, end.errors);
  if (end.ending == Ending::flooded) frames_.drop_unfinished(end.errors);
  if (is_late_) end.ending = Ending::timed_out;
  return end;
}

}  // namespace jostle::target
