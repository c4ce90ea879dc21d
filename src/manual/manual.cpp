#include "manual/manual.hpp"

namespace jostle::manual {
namespace {

Offer offer_for(std::string_view placeholder) {
  if (placeholder == "FILE" || placeholder == "FIXTURE") return Offer::files;
  if (placeholder == "DIR") return Offer::folders;
  if (placeholder == "COMMAND") return Offer::programs;
  if (placeholder == "ID") return Offer::findings;
  return placeholder.find('|') == std::string_view::npos ? Offer::nothing : Offer::choices;
}

}  // namespace

Offer offer_for_value(const cli::Option& option) { return offer_for(option.value); }

Offer offer_for_operands(const cli::Command& command) {
  const std::string_view usage = std::string_view(command.usage).substr(command.usage.starts_with('[') ? 1 : 0);
  return offer_for(usage.substr(0, usage.find_first_of(" .|]")));
}

}  // namespace jostle::manual
