#include "target/with_cold_runs.hpp"

#include <gmock/gmock.h>

#include <functional>

#include "target/session.hpp"

namespace jostle::target {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Its errors tell which way a request went.
class NamedTarget final : public Target {
 public:
  NamedTarget(std::string name, std::function<Reply()> answer) : name_(std::move(name)), answer_(std::move(answer)) {}

  Traits traits() const override { return {}; }
  std::unique_ptr<Worker> open() override { return std::make_unique<NamedWorker>(*this); }

 private:
  class NamedWorker final : public Worker {
   public:
    explicit NamedWorker(const NamedTarget& target) : target_(&target) {}

    Reply run(const Request& /*request*/) override {
      Reply reply = target_->answer_();
      reply.errors = target_->name_;
      return reply;
    }

   private:
    const NamedTarget* target_;
  };

  std::string name_;
  std::function<Reply()> answer_;
};

Reply usual_answer() { return {.output = "ok"}; }

std::unique_ptr<Target> both_ways(std::function<Reply()> fast, std::function<Reply()> cold = usual_answer) {
  return with_cold_runs(std::make_unique<NamedTarget>("cold", std::move(cold)),
                        std::make_unique<NamedTarget>("fast", std::move(fast)), "--warm");
}

const Request explored{.bytes = "case", .baseline = "base"};

TEST(ColdRuns, OnlyExploringGoesTheFastWay) {
  const auto target = both_ways(usual_answer);
  const auto worker = target->open();
  EXPECT_EQ(worker->run(explored).errors, "fast");
  EXPECT_EQ(worker->run({.bytes = "base"}).errors, "cold");
  EXPECT_EQ(worker->run({.bytes = "case", .baseline = "base", .is_alone = true}).errors, "cold");
  EXPECT_THAT(target->notes(), IsEmpty());
}

TEST(ColdRuns, AFastWayThatDiffersOnTheFixtureOrDoesNotStartIsLeftWithANote) {
  const auto note_after = [](std::function<Reply()> fast) {
    const auto target = both_ways(std::move(fast));
    EXPECT_EQ(target->open()->run(explored).errors, "cold");
    return target->notes();
  };
  EXPECT_THAT(note_after([] { return Reply{.output = "other"}; }), ElementsAre(HasSubstr("another output")));
  EXPECT_THAT(note_after([] { return Reply{.code = 3}; }), ElementsAre(HasSubstr("gives exit 3")));
  EXPECT_THAT(note_after([]() -> Reply { throw Error("no fork"); }), ElementsAre(HasSubstr("did not start (no fork)")));
}

TEST(ColdRuns, AnOutputThatAlwaysChangesIsNoDifference) {
  int runs = 0;
  const auto counting = [&runs] { return Reply{.output = std::to_string(++runs)}; };
  const auto target = both_ways(counting, counting);
  EXPECT_EQ(target->open()->run(explored).errors, "fast");
}

}  // namespace
}  // namespace jostle::target
