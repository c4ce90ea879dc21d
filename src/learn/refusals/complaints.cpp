#include "learn/refusals/complaints.hpp"

#include <algorithm>
#include <utility>

#include "learn/refusals/passages.hpp"

namespace jostle::learn::refusals {
namespace {

/// One for each clause that tells anything.
std::vector<Complaint> parts_of(std::vector<Terms> clauses, const Surroundings& around) {
  std::vector<Complaint> parts;
  for (Terms& clause : clauses) {
    Demand demand = take_demand(clause, around);
    Place place = place_in(clause, around);
    if (!demand.is_empty() || place.told > Place::Told::word) parts.push_back({std::move(place), std::move(demand)});
  }
  return parts;
}

bool has_place(const Complaint& complaint) { return complaint.place.told != Place::Told::nowhere; }

bool continues(const Complaint& last, const Complaint& part, bool are_places_first) {
  if (!has_place(last)) return true;
  if (!has_place(part)) return are_places_first;
  // A path of its own is more exact than a name in the text next to it.
  if (part.demand.is_empty()) return part.place.told > last.place.told && last.place.told < Place::Told::position;
  return last.demand.is_empty() && last.place.told > part.place.told;
}

/// A message puts each place before its demand, or each after it.
void add_prose(const std::vector<Complaint>& parts, std::vector<Complaint>& complaints) {
  for (std::size_t at = 0; at < parts.size(); ++at) {
    if (at == 0 || !continues(complaints.back(), parts[at], has_place(parts[0]))) complaints.emplace_back();
    Complaint& last = complaints.back();
    if (parts[at].place.told > last.place.told) last.place = parts[at].place;
    last.demand.add(parts[at].demand);
  }
}

}  // namespace

std::vector<Complaint> complaints_in(std::string_view message, const Surroundings& around) {
  std::vector<Complaint> complaints;
  for (Passage& passage : passages_of(message, around.document().source())) {
    const std::vector<Complaint> parts = parts_of(std::move(passage.clauses), around);
    Complaint whole{.place = place_at(passage.path, around)};
    // What a server calls the path may be that of the request.
    const bool is_elsewhere = !whole.place.value && !whole.place.owner && passage.path[0].text.starts_with('/');
    if (!has_place(whole) || is_elsewhere) {
      add_prose(parts, complaints);
      continue;
    }
    for (const Complaint& part : parts) whole.demand.add(part.demand);
    complaints.push_back(std::move(whole));
  }
  std::erase_if(complaints, [](const Complaint& complaint) { return complaint.demand.is_empty(); });
  return complaints;
}

}  // namespace jostle::learn::refusals
