#pragma once

#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "engine/fixture_run.hpp"
#include "engine/session.hpp"
#include "engine/source.hpp"

namespace jostle::engine {

/// Takes cases from a plan's sources in turns, a generation at a time, drops those whose bytes were sent before,
/// numbers the rest, and hands out the ones of this shard. Which they are does not depend on the jobs.
class CaseFeed {
 public:
  /// Both must outlive it.
  CaseFeed(Session& session, const Plan& plan);

  /// None at the end, or when the plan's time is over.
  std::span<const CaseId> next_cases();

  struct Rendered {
    const Origin* origin;  ///< Null if the case cannot be sent.
    const Trial* trial;    ///< It lasts until the job's next in the same slot.
  };

  /// Any case, with its index if next_cases() gave it last. Different jobs may call it at once.
  Rendered rendered(const CaseId& id, std::optional<std::size_t> index, Job job, std::size_t slot);

  /// An input can be many times the fixture, and diagnosis has its own.
  void free_buffers() { buffers_ = std::vector<Buffer>(buffers_.size()); }

  bool has_cases() const { return !are_sources_empty() && taken_ < plan_->cases; }
  bool are_sources_empty() const { return turns_.empty() && !may_learner_have_cases_; }
  double part_taken() const { return static_cast<double>(taken_) / static_cast<double>(plan_->cases); }

 private:
  struct Turn {
    Source* source;
    std::size_t repeats = 0;  ///< In a row.
  };

  struct Candidate {
    CaseId id;
    const Origin* origin = nullptr;
    std::optional<std::uint64_t> hash;  ///< None unless it has been rendered, and can be sent.
    Trial trial;                        ///< A small one is kept, so that it is rendered only once.
    bool is_kept = false;
  };

  /// On a cache line of its own, since its job writes to it for every case.
  struct alignas(64) Buffer {
    Trial trial;
    std::deque<Trial> later_slots;
  };

  std::size_t generation_size() const;
  std::size_t add_learned(std::size_t size);
  bool draw_learned(Candidate& candidate);
  void add_shared(std::span<Candidate> room);
  std::size_t draw(std::span<Candidate> room);
  void render(Candidate& candidate, Job job);
  bool is_repeat(const Candidate& candidate);
  bool is_ours(std::uint64_t number) const;

  Session* session_;
  const Plan* plan_;
  std::vector<Turn> turns_;  ///< The sources that have cases left.
  std::size_t turn_ = 0;
  std::uint64_t taken_ = 0;  ///< Cases, also those of other shards.
  bool may_learner_have_cases_;
  std::vector<Candidate> candidates_;
  std::vector<CaseId> batch_;
  std::vector<const Candidate*> chosen_;  ///< For each of batch_.
  std::vector<Buffer> buffers_;
};

}  // namespace jostle::engine
