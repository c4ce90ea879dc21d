#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/session.hpp"
#include "engine/source.hpp"

namespace jostle::engine {

/// What the table of replies needs of one. Any job can work it out.
struct ReplyWords {
  std::string text;
  std::string wording;
};

ReplyWords words_of(const Session& session, const Baseline& baseline, const Verdict& verdict, Answer answer);

/// Counts one fixture's replies by kind and wording. Only the first case of a group is described.
class ReplyTable {
 public:
  void add(const CaseId& id, Answer answer, const ReplyWords& words, std::uint64_t count);
  void move_to(std::vector<finding::ReplyGroup>& groups);

 private:
  std::map<Answer, std::map<std::string, std::size_t>> index_;  ///< Into groups_, by wording.
  std::vector<finding::ReplyGroup> groups_;
};

}  // namespace jostle::engine
