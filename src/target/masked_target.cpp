#include "target/masked_target.hpp"

namespace jostle::target {
namespace {

class MaskedWorker final : public Worker {
 public:
  MaskedWorker(std::unique_ptr<Worker> inner, const Headers& headers) : inner_(std::move(inner)), headers_(&headers) {}

  Reply run(const Request& request) override {
    return headers_->masked(inner_->run(request), request.baseline.empty() ? request.bytes : request.baseline);
  }
  std::optional<Reply> await_end(Seconds time) override {
    std::optional<Reply> end = inner_->await_end(time);
    return end ? std::optional(headers_->masked(std::move(*end), {})) : std::nullopt;
  }
  void refresh() override { inner_->refresh(); }

 private:
  std::unique_ptr<Worker> inner_;
  const Headers* headers_;
};

class MaskedTarget final : public Target {
 public:
  MaskedTarget(std::unique_ptr<Target> inner, Headers headers)
      : inner_(std::move(inner)), headers_(std::move(headers)) {}

  Traits traits() const override { return inner_->traits(); }
  std::unique_ptr<Worker> open() override { return std::make_unique<MaskedWorker>(inner_->open(), headers_); }

 private:
  std::unique_ptr<Target> inner_;
  Headers headers_;
};

}  // namespace

std::unique_ptr<Target> with_masked_replies(std::unique_ptr<Target> target, Headers headers) {
  return std::make_unique<MaskedTarget>(std::move(target), std::move(headers));
}

}  // namespace jostle::target
