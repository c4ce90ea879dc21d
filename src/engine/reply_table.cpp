#include "engine/reply_table.hpp"

#include <utility>

#include "finding/replies.hpp"

namespace jostle::engine {
namespace {

std::string_view kind_name(Answer answer) {
  if (answer == Answer::crashed) return "crashed";
  if (answer == Answer::hung) return "hung";
  return answer == Answer::accepted ? "accepted" : "rejected";
}

}  // namespace

ReplyWords words_of(const Session& session, const Baseline& baseline, const Verdict& verdict, Answer answer) {
  if (answer == Answer::skipped) return {};
  if (answer == Answer::hung) return {"no answer", "no answer"};
  const target::Reply& reply = verdict.replies.front();
  const bool has_returned = session.workers.traits().is_function && reply.succeeded();
  // Reading a success costs more than a small function's run, and a function refuses by throwing.
  if (has_returned && answer == Answer::accepted) return {"returned", "returned"};
  std::string text = has_returned ? "returned" : describe_ending(reply);
  const bool is_plain =
      answer == Answer::accepted && reply.output == baseline.reply.output && reply.errors == baseline.reply.errors;
  std::string line = answer == Answer::crashed ? verdict.detail : "";
  if (answer != Answer::crashed && !is_plain) line = session.reader.refusals().error_line(reply, baseline.reply);
  // The ending may have named the signal or the exception's class already.
  if (const std::size_t colon = line.find(": "); text.ends_with(std::string_view(line).substr(0, colon)))
    line.erase(0, colon == std::string::npos ? colon : colon + 2);
  // A signature may start with the status or signal, and go on with its frames.
  if (const std::size_t frames = line.find(" in ");
      answer == Answer::crashed && frames != std::string::npos && text.ends_with(line.substr(0, frames))) {
    text += line.substr(frames);
    return {text, text};
  }
  if (!line.empty()) text.append(": ").append(line);
  std::string wording = line.empty() ? text : finding::wording_of(kind_name(answer), text);
  return {std::move(text), std::move(wording)};
}

void ReplyTable::add(const CaseId& id, Answer answer, const ReplyWords& words, std::uint64_t count) {
  const std::string& wording = words.wording;
  auto& known = index_[answer];
  auto place = known.find(wording);
  const bool is_full = groups_.size() >= finding::most_reply_groups;
  if (place == known.end()) {
    const std::string text = is_full ? std::string(finding::other_wordings) : words.text;
    place = known.try_emplace(is_full ? text : wording, groups_.size()).first;
    if (place->second == groups_.size()) {
      Finding shown;
      id.source->describe_example(id, shown);
      groups_.push_back({std::string(kind_name(answer)), text, 0, shown.family,
                         shown.changes.empty() ? finding::Change() : shown.changes.front()});
    }
  }
  finding::ReplyGroup& group = groups_[place->second];
  group.count += count;
  if (group.text != words.text) group.text = place->first;
}

void ReplyTable::move_to(std::vector<finding::ReplyGroup>& groups) {
  index_.clear();
  for (finding::ReplyGroup& group : std::exchange(groups_, {})) finding::add_replies(groups, std::move(group));
}

}  // namespace jostle::engine
