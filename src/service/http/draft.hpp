#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "jostle/error.hpp"
#include "schema/schema.hpp"
#include "service/http/supplies.hpp"
#include "service/selection.hpp"

namespace jostle::service {

/// No request to the operation can be kept to what the run has made.
class Unsafe : public Error {
 public:
  using Error::Error;
};

/// What a creating request gets for the members that name the new resource.
enum class Keys : std::uint8_t {
  unused,    ///< Values that nothing has, and the same each time.
  as_given,  ///< For a server that refuses a name that is taken,
  fresh,     ///< and for one that would overwrite it.
};

/// The decisions that make a recipe of a body.
struct Decisions {
  /// Which of its supplies each parameter and each member takes. The first, unless it is here.
  std::map<std::string, std::size_t> supplies;
  Keys keys = Keys::unused;
  std::uint64_t number_of_keys = 0;
  std::vector<EarlierRequest> earlier;
  bool wants_plain = false;
};

/// A parameter or member whose supply can be decided.
struct SupplyChoice {
  std::string key;  ///< For Decisions::supplies.
  std::string name;
  std::size_t supplies = 0;
};

struct RequestDraft {
  Recipe recipe;
  std::vector<SupplyChoice> choices;
  bool has_keys = false;
};

/// What all drafts of one run share.
struct DraftContext {
  const Catalogue& catalogue;
  const Supplies& supplies;
  const Selection& selection;
  std::vector<std::string> user_headers;  ///< Their names, in lower case.
};

/// Fills the parameters, and puts stand-ins where the body refers to other resources. Throws Unsafe, and Error for a
/// parameter's schema that is wrong.
RequestDraft draft_request(const DraftContext& context, std::size_t operation, const schema::Schema* schema,
                           const std::optional<std::string>& body, const Decisions& decisions);

}  // namespace jostle::service
