#pragma once

#include <string>
#include <string_view>

#include "json/document.hpp"

namespace jostle::json {

/// Appends a source to a string, front to back, with some of its spans replaced. It allocates nothing of its own.
class Splicer {
 public:
  Splicer(std::string_view source, std::string& out, Offset from) : source_(source), out_(&out), at_(from) {}

  void copy_up_to(Offset end) {
    if (end <= at_) return;
    out_->append(source_.data() + at_, end - at_);
    at_ = end;
  }

  /// The span must not begin before what has been copied or replaced.
  void splice(Span span, std::string_view text) {
    copy_up_to(span.begin);
    out_->append(text);
    at_ = span.end;
  }

 private:
  std::string_view source_;
  std::string* out_;
  Offset at_;
};

}  // namespace jostle::json
