#include "finding/merge.hpp"

#include <algorithm>
#include <iterator>
#include <limits>
#include <map>
#include <utility>

#include "base/format.hpp"
#include "base/words.hpp"
#include "finding/ledger.hpp"
#include "finding/replies.hpp"
#include "finding/same_cause.hpp"
#include "finding/scale.hpp"

namespace jostle::finding {
namespace {

struct Part {
  const std::string* file;
  const Report* report;
};

/// What tells two campaigns apart, or nothing.
std::string contrast(const Report& one, const Report& other) {
  if (one.command != other.command) return visible(formatted("one is {} and the other {}", one.command, other.command));
  if (one.seed != other.seed)
    return formatted("their seeds are {} and {}; give every shard the same --seed", one.seed, other.seed);
  if (one.shard.count != other.shard.count)
    return formatted("one is divided into {} and the other into {}", counted(one.shard.count, "shard"),
                     other.shard.count);
  if (one.fail_on != other.fail_on) {
    return formatted("one has --fail-on {} and the other {}; choose one with --fail-on", name_of(one.fail_on),
                     name_of(other.fail_on));
  }
  if (one.campaign != other.campaign || (one.campaign.empty() && one.programs != other.programs))
    return "their programs, fixtures, options or versions of jostle differ";
  return "";
}

void expect_one_campaign(const ReportFile& first, const ReportFile& other) {
  std::string reason = first.checks.size() == other.checks.size() ? "" : "they hold different checks";
  for (std::size_t i = 0; reason.empty() && i < first.checks.size(); ++i)
    reason = contrast(first.checks[i], other.checks[i]);
  if (!reason.empty())
    fail("{} and {} are reports of different campaigns: {}", visible(first.name), visible(other.name), reason);
}

/// As `2/8` or `4/8 to 6/8`. The parts are in order. Throws Error for a repeated one.
std::vector<std::string> missing_shards(const std::vector<Part>& parts) {
  constexpr std::uint64_t most_listed_in_a_row = 8;
  const std::uint64_t count = parts.front().report->shard.count;
  std::vector<std::string> missing;
  std::uint64_t previous = 0;
  const auto add_up_to = [&](std::uint64_t last) {
    if (last - previous > most_listed_in_a_row) {
      missing.push_back(formatted("{0}/{2} to {1}/{2}", previous + 1, last, count));
    } else {
      while (previous < last) missing.push_back(formatted("{}/{}", ++previous, count));
    }
  };
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const std::uint64_t index = parts[i].report->shard.index;
    if (index == previous) {
      fail("shard {}/{} is repeated: in {} and in {}", index, count, visible(*parts[i - 1].file),
           visible(*parts[i].file));
    }
    add_up_to(index - 1);
    previous = index;
  }
  add_up_to(count);
  return missing;
}

void add_all(std::vector<std::string>& list, const std::vector<std::string>& more) {
  for (const std::string& text : more) add_once(list, text);
}

void add_fixture(FixtureResult& sum, const FixtureResult& part) {
  if (sum.problem.empty() || (sum.is_excused && !part.problem.empty())) {
    sum.is_excused = part.is_excused;
    sum.problem = part.problem;
    sum.problem_without_values = part.problem_without_values;
  }
  sum.cases += part.cases;
  sum.skipped += part.skipped;
  sum.tally += part.tally;
  sum.runs += part.runs;
  sum.duration += part.duration;
  add_all(sum.families, part.families);
  add_all(sum.finding_ids, part.finding_ids);
  for (const ReplyGroup& group : part.replies) add_replies(sum.replies, group);
  // What shards reach overlaps, so their sum would be too much.
  for (const auto count : {&FixtureResult::lines, &FixtureResult::edges}) {
    if (part.*count && (part.*count)->reached >= (sum.*count).value_or(CoverageCount()).reached)
      sum.*count = part.*count;
  }
  if (part.mutations) {
    const MutationCount known = sum.mutations.value_or(MutationCount());
    const std::uint64_t tried = known.tried + part.mutations->tried;
    sum.mutations = {tried, std::max({known.possible, part.mutations->possible, tried})};
  }
}

void add_flaky(std::vector<Finding>& list, const Finding& finding) {
  const auto known = std::ranges::find(list, finding.id, &Finding::id);
  if (known == list.end()) {
    list.push_back(finding);
  } else {
    known->reproduced += finding.reproduced;
    known->attempts += finding.attempts;
  }
}

void add_part(Report& sum, const Report& part) {
  sum.runs += part.runs;
  sum.duration += part.duration;
  sum.interrupted = sum.interrupted || part.interrupted;
  // Every shard takes the fixtures in the same order, but one may have stopped early.
  for (std::size_t i = 0; i < part.fixtures.size(); ++i) {
    if (i == sum.fixtures.size()) sum.fixtures.push_back({.name = part.fixtures[i].name});
    add_fixture(sum.fixtures[i], part.fixtures[i]);
  }
  for (const Finding& finding : part.flaky) add_flaky(sum.flaky, finding);
  add_all(sum.notes, part.notes);
  std::erase_if(sum.stale, [&](const Acceptance& entry) {
    return std::ranges::count(part.stale, entry.id, &Acceptance::id) == 0;
  });
}

/// One finding for each cause, from those of all shards. They must come with the commonest first.
class FindingJoiner {
 public:
  void add(const Finding& finding) {
    const auto cause = causes_.find(finding.id);
    Finding* known = cause == causes_.end() ? nullptr : cause->second;
    if (known == nullptr || known->id == finding.id) {
      known = &add_same_id(finding, known);
    } else {
      add_as_symptom(finding, *known);
    }
    causes_.try_emplace(finding.id, known);
    add_all(known->spellings, finding.spellings);
    for (const Symptom& symptom : finding.symptoms) {
      if (causes_.try_emplace(symptom.id, known).first->second == known) add_symptom(*known, symptom);
    }
  }

  std::vector<Finding> take() {
    Report joined;
    ledger_.move_to(joined);
    std::ranges::move(joined.hints, std::back_inserter(joined.findings));
    sort_commonest_first(joined.findings);
    return std::move(joined.findings);
  }

 private:
  /// The ledger keeps the best evidence, and bounds the places as it does in one run.
  Finding& add_same_id(Finding finding, Finding* known) {
    const std::vector<Place> places = std::exchange(finding.also_at, {});
    const std::vector<std::string> more_among = finding.more_among;
    Finding mere_place{.id = finding.id,
                       .is_hint = finding.is_hint,
                       .is_shrunk = false,
                       .rarity = Rarity::extreme,
                       .place = finding.place,
                       .edits = std::numeric_limits<std::uint64_t>::max()};
    finding.symptoms = known == nullptr ? std::vector<Symptom>() : known->symptoms;
    const bool is_rarer = known != nullptr && finding.rarity > known->rarity;
    Finding& joined = ledger_.add(is_rarer ? mere_place : std::move(finding));
    for (const Place& place : places) {
      mere_place.place = place;
      ledger_.add(mere_place);
    }
    add_all(joined.more_among, more_among);
    return joined;
  }

  /// Another shard saw both, and so knows that they have one cause.
  static void add_as_symptom(const Finding& finding, Finding& cause) {
    Symptom symptom{.id = finding.id, .shapes = finding.more_among};
    if (finding.place) add_once(symptom.shapes, finding.place->shape);
    for (const Place& place : finding.also_at) add_once(symptom.shapes, place.shape);
    add_symptom(cause, symptom);
  }

  Ledger ledger_;
  std::map<std::string, Finding*> causes_;  ///< In the ledger, by their own ids and those of their symptoms.
};

std::vector<Finding> join_findings(const std::vector<Part>& parts, std::vector<Finding> Report::* list) {
  std::vector<const Finding*> all;
  for (const Part& part : parts) {
    for (const Finding& finding : part.report->*list) all.push_back(&finding);
  }
  std::ranges::stable_sort(
      all, {}, [](const Finding* finding) { return std::pair(finding->rarity, finding->symptoms.empty()); });
  FindingJoiner joiner;
  for (const Finding* finding : all) joiner.add(*finding);
  return joiner.take();
}

void join_all_findings(const std::vector<Part>& parts, Report& sum) {
  for (const auto list : {&Report::findings, &Report::hints, &Report::accepted}) sum.*list = join_findings(parts, list);
}

Report join(const std::vector<Part>& parts) {
  Report sum = *parts.front().report;
  sum.shard = {};
  if (parts.size() == 1) return sum;
  for (const Part& part : std::span(parts).subspan(1)) add_part(sum, *part.report);
  join_all_findings(parts, sum);
  join_same_causes(sum);
  return sum;
}

/// One shard may have no case of a fixture, but then another must.
void mark_untested(Report& report, bool is_divided) {
  if (report.interrupted) return;
  for (FixtureResult& fixture : report.fixtures) {
    if (fixture.cases > 0 || !fixture.problem.empty()) continue;
    fixture.problem = fixture.problem_without_values =
        formatted("{}: not tested: {}; check --only, --skip, --max-cases, --max-time and --max-bytes",
                  visible(fixture.name), is_divided ? "no shard ran a case of it" : "no case of it was run");
  }
}

}  // namespace

Report join_parts(std::span<const Report> parts) {
  Report sum;
  std::vector<Part> all;
  all.reserve(parts.size());
  for (const Report& part : parts) {
    all.push_back({nullptr, &part});
    sum.runs += part.runs;
    sum.interrupted = sum.interrupted || part.interrupted;
    for (const FixtureResult& fixture : part.fixtures) {
      const auto known = std::ranges::find(sum.fixtures, fixture.name, &FixtureResult::name);
      add_fixture(known == sum.fixtures.end() ? sum.fixtures.emplace_back(FixtureResult{fixture.name}) : *known,
                  fixture);
    }
    for (const Finding& finding : part.flaky) add_flaky(sum.flaky, finding);
  }
  join_all_findings(all, sum);
  return sum;
}

Merged merge(const std::vector<ReportFile>& files) {
  for (const ReportFile& file : files) expect_one_campaign(files.front(), file);
  Merged merged;
  for (std::size_t check = 0; check < files.front().checks.size(); ++check) {
    std::vector<Part> parts;
    parts.reserve(files.size());
    for (const ReportFile& file : files) parts.push_back({&file.name, &file.checks[check]});
    std::ranges::sort(parts, {}, [](const Part& part) { return std::pair(part.report->shard.index, part.file); });
    const std::vector<std::string> missing = missing_shards(parts);
    Report& report = merged.checks.emplace_back(join(parts));
    if (missing.empty()) {
      mark_untested(report, parts.size() > 1);
      continue;
    }
    const std::string problem = formatted("missing from the reports: shard {}", joined(missing, ", shard "));
    report.fixtures.push_back({"missing shards", problem, problem});
    report.stale.clear();  // One of them may have matched it.
    merged.lacks_shards = true;
  }
  return merged;
}

}  // namespace jostle::finding
