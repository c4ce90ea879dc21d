#include "check/triage.hpp"

#include <algorithm>
#include <set>

#include "base/format.hpp"
#include "base/words.hpp"
#include "check/refine.hpp"

namespace jostle::check {
namespace {

// A faulty program may cost 500 runs for a fixture. What is under way at the first bound ends by the second.
constexpr std::uint64_t runs_to_begin = 380;
constexpr std::uint64_t runs_to_shrink = 450;
constexpr std::uint64_t runs_to_survey = 80;

bool has_shape(const Finding& finding, const std::string& shape) {
  return (finding.place && finding.place->shape == shape) ||
         std::ranges::count(finding.also_at, shape, &Place::shape) != 0 ||
         std::ranges::count(finding.more_among, shape) != 0;
}

void add_shapes(Finding& finding, std::set<std::string> shapes) {
  shapes.insert(finding.more_among.begin(), finding.more_among.end());
  finding.more_among.assign(shapes.begin(), shapes.end());
}

}  // namespace

bool unless_enrichment_drifts(Campaign& campaign, const Subject& subject, const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const Untestable&) {
    if (subject.plain() == nullptr) throw;
  }
  campaign.examiner().check_baseline(subject.plain()->baseline());
  campaign.note("the result is not stable for the fixture with more characters in its strings, so that was left out");
  return false;
}

void Triage::run(std::span<const Suspect> suspects) {
  // Every cause gets its first place before any gets its second, in case the runs do not last.
  for (const bool first_round : {true, false}) {
    for (const Suspect& suspect : suspects) {
      if (has_spent(runs_to_begin)) {
        campaign_->note(formatted(
            "{}: not every failure was traced within 500 runs; fix these findings and run again, or use --skip",
            visible(campaign_->current().name)));
        return;
      }
      unless_enrichment_drifts(*campaign_, *suspect.subject, [&] { work_on(suspect, first_round); });
    }
  }
}

bool Triage::has_spent(std::uint64_t runs) {
  // A bound must not turn a failure into a pass, and a flaky program needs several times the runs for everything.
  const std::uint64_t factor = (campaign_->examiner().is_flaky() ? 4 : 1) * campaign_->settings().programs.size();
  const bool has_failed = !blamed_.empty() && !campaign_->ledger().findings().empty();
  return has_failed && campaign_->current_runs() - campaign_->minimizing_runs() >= runs * factor;
}

void Triage::work_on(const Suspect& suspect, bool first_round) {
  Work work{&suspect, spell::edits_of(suspect.spellings, suspect.subject->document(), *scope_)};
  work.verdict = suspect.subject->verdict_of(work.edits);
  if (first_round) {
    if (work.verdict.failed() && has_new_cause(work)) locate(work);
    return;
  }
  while (work.verdict.failed() && !has_spent(runs_to_begin)) {
    if (set_aside(work, Reach::located) || set_aside(work, Reach::same_shape) || set_aside(work, Reach::whole_family))
      continue;
    if (!locate(work)) return;
  }
}

/// A serializer's spelling has no one family. It gets the first turn, since it shows a cause as it comes in real life.
bool Triage::has_new_cause(const Work& work) {
  const auto family = work.suspect->spellings.front()->family();
  if (!family)
    return work.suspect->spellings.front()->group == spell::Group::serializer && campaign_->ledger().findings().empty();
  const std::string id = spelling_id(campaign_->ledger(), *family, work.verdict);
  return campaign_->ledger().find(id) == nullptr && campaign_->ledger().find_accepted(id) == nullptr;
}

/// The finding that would already cover this failure at this site.
Finding* Triage::explanation(const Work& work, spell::Site site, Reach reach) {
  Ledger& ledger = campaign_->ledger();
  const std::string id = spelling_id(ledger, site.family, work.verdict);
  if (reach == Reach::located) {
    if (const auto known = blamed_.find({id, site}); known != blamed_.end()) return known->second;
    Finding* const accepted = ledger.find_accepted(id);
    return accepted != nullptr && ledger.is_accepted(id, fixture_->shape(site.token)) ? accepted : nullptr;
  }
  Finding* const finding = ledger.find(id);
  if (finding == nullptr || !has_all_places(*finding)) return nullptr;
  return reach == Reach::whole_family || has_shape(*finding, fixture_->shape(site.token)) ? finding : nullptr;
}

/// Takes out the edits that a known finding covers, and runs the rest. Returns whether there were any.
bool Triage::set_aside(Work& work, Reach reach) {
  Subject& subject = *work.suspect->subject;
  std::map<Finding*, ShapedEdits> taken;
  const std::size_t removed = std::erase_if(work.edits, [&](const json::Edit& edit) {
    const spell::Site site = spell::site_of(subject.document(), edit);
    Finding* const finding = explanation(work, site, reach);
    if (finding == nullptr) return false;
    ShapedEdits& own = taken[finding];
    if (reach != Reach::located) own.shapes.push_back(fixture_->shape(site.token));
    if (reach == Reach::whole_family) own.edits.push_back(edit);
    return true;
  });
  if (removed == 0) return false;
  const Verdict& rest = subject.verdict_of(work.edits);
  // If the failure went with those edits, they caused it; which finding's they were is certain only if there is one.
  const bool were_needed = !rest.same_failure(work.verdict) && taken.size() == 1;
  for (Finding& finding : campaign_->ledger().findings()) {
    const auto own = taken.find(&finding);
    if (reach == Reach::whole_family && own != taken.end() && survey(finding, work, own->second)) taken.erase(own);
  }
  if (were_needed && !taken.empty()) {
    const auto& [finding, own] = *taken.begin();
    credit(*finding, work);
    add_shapes(*finding, {own.shapes.begin(), own.shapes.end()});
  }
  work.verdict = rest;
  return true;
}

/// Notes at which shapes a finding's further edits fail. Returns false unless they are seen to fail by themselves.
bool Triage::survey(Finding& finding, const Work& work, const ShapedEdits& further) {
  const Trial fails = [&](const json::Edits& edits) -> std::optional<bool> {
    if (surveyed_ >= runs_to_survey || has_spent(runs_to_begin)) return std::nullopt;
    const std::uint64_t before = campaign_->current_runs();
    const bool same = work.suspect->subject->verdict_of(edits).same_failure(work.verdict);
    surveyed_ += campaign_->current_runs() - before;
    return same;
  };
  if (!fails(further.edits).value_or(false)) return false;
  credit(finding, work);
  add_shapes(finding, failing_shapes(further, fails));
  return true;
}

Culprit Triage::shrink(const Work& work) {
  const auto failing_in = [&](Subject& subject) {
    return [&](const json::Edits& trial) {
      return !has_spent(runs_to_shrink) && subject.verdict_of(trial).same_failure(work.verdict);
    };
  };
  Subject& subject = *work.suspect->subject;
  const json::Document& document = subject.document();
  json::Edits edits = shrink_spelling(document, work.edits, failing_in(subject));
  // Enrichment may only have brought the input near a limit of its length.
  if (Subject* const plain = subject.plain(); plain != nullptr && std::holds_alternative<json::Splice>(edits.front())) {
    const std::string failing = json::render(document, edits).bytes;
    if (const auto padding = same_length_padding(plain->document(), failing, 0, failing_in(*plain)))
      return {plain, {*padding}, plain->verdict_of({*padding})};
  }
  const Verdict& verdict = subject.verdict_of(edits);
  return {&subject, std::move(edits), verdict};
}

/// Shrinks the failure and records it. Returns whether to go on with the rest of the case.
bool Triage::locate(Work& work) {
  const Culprit culprit = shrink(work);
  Subject& subject = *culprit.subject;
  const json::Document& document = subject.document();
  const json::Edits& edits = culprit.edits;
  if (has_spent(runs_to_shrink)) return false;

  const spell::Site leader = spell::site_of(document, leading_edit(document, edits));
  Finding* finding = explanation(work, leader, Reach::located);
  if (finding == nullptr) finding = explanation(work, leader, Reach::whole_family);
  const bool is_news = finding == nullptr || edits.size() < finding->edits;
  if (is_news) finding = confirm_and_record(*campaign_, *fixture_, *scope_, culprit);
  if (finding == nullptr) {
    subject.forget();
    work.suspect->subject->forget();
    return false;
  }
  credit(*finding, work);
  blamed_[{finding->id, leader}] = finding;
  if (&subject != work.suspect->subject) return false;

  std::set<spell::Site> sites;
  for (const json::Edit& edit : edits) sites.insert(spell::site_of(document, edit));
  const bool moved_on = std::erase_if(work.edits, [&](const json::Edit& edit) {
                          return sites.contains(spell::site_of(document, edit));
                        }) > 0;
  // Otherwise the edits were only long, and what is left of them would lead to the same padding again.
  if (!moved_on || !is_news) return false;
  work.verdict = subject.verdict_of(work.edits);
  return true;
}

void Triage::credit(Finding& finding, const Work& work) {
  add_once(campaign_->current().finding_ids, finding.id);
  if (work.suspect->spellings.size() == 1) add_once(finding.spellings, work.suspect->spellings.front()->name);
}

}  // namespace jostle::check
