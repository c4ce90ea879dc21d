#pragma once

#include <optional>
#include <string>

#include "engine/session.hpp"
#include "shrink/members.hpp"

namespace jostle::engine {

/// Makes a failing case's origin smaller, while its edits stay what they are.
class OriginReducer {
 public:
  /// All three must outlive it.
  OriginReducer(Session& session, const Case& failing, const Verdict& verdict)
      : session_(&session), failing_(&failing), verdict_(&verdict), reduced_(failing) {}
  OriginReducer(const OriginReducer&) = delete;
  OriginReducer& operator=(const OriginReducer&) = delete;

  /// The case on the smallest origin so far, which lives as long as this does.
  const Case& reduced() const { return reduced_; }

  /// Drops what jostle added to the fixture, and says which additions have to stay.
  std::string drop_additions();
  void drop_members();

 private:
  shrink::Contrast contrast() const { return {*reduced_.origin->document, reduced_.edits}; }
  shrink::Budget new_budget() const;
  bool fails(const shrink::Contrast& contrast);
  void adopt(shrink::Contrast contrast);

  Session* session_;
  const Case* failing_;
  const Verdict* verdict_;
  Case reduced_;
  std::optional<json::Document> document_;
  Origin origin_{};
  std::optional<Baseline> last_failing_;
};

}  // namespace jostle::engine
