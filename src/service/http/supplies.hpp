#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "service/http/links.hpp"
#include "service/http/recipe.hpp"

// Which operation makes the value that another needs. Each list has the likeliest first, and only what is safe to send.
namespace jostle::service {

class Supplies {
 public:
  /// The catalogue must outlive it. Answers change as it gets recipes.
  explicit Supplies(const Catalogue& catalogue) : catalogue_(&catalogue), links_(links_in(catalogue.description)) {}

  /// For the parameter at this position in the path. It may be empty.
  std::vector<Supply> for_path(std::size_t operation, std::size_t position) const;

  /// For another parameter, or a member of the body with its pattern. `given` is what it has otherwise, and
  /// `is_example` whether the description has that.
  std::vector<Supply> for_reference(std::size_t operation, const std::string& place, const std::string& name,
                                    const std::string& given, bool is_example) const;

  /// Whether a name without `id` is that of a person's role, or of one of the things that a POST makes.
  bool names_one_resource(std::size_t operation, const std::string& name) const;

  /// For the member that says which resource an operation changes. It may be empty.
  std::vector<Supply> for_subject(std::size_t operation, const std::string& name) const;

  /// The operations that are likely to make or list what this one needs, whether or not they have worked. `names` are
  /// those of its members.
  std::vector<std::size_t> likely_producers(std::size_t operation, const std::vector<std::string>& names) const;

  /// A POST that would make what the last parameter of its path names, and has not worked. There must be a parameter.
  std::optional<std::size_t> maker_without_recipe(std::size_t operation) const;

 private:
  std::vector<std::size_t> producers_of(std::size_t operation, const std::string& noun) const;
  void add_offers(std::vector<Supply>& supplies, const std::vector<std::size_t>& producers,
                  const std::string& name) const;
  void add_links(std::vector<Supply>& supplies, std::size_t operation, const std::string& place, bool stated) const;
  void add_guesses(std::vector<Supply>& supplies, std::size_t operation, const std::string& name) const;
  void add_from_path_above(std::vector<Supply>& supplies, std::size_t operation, std::size_t position) const;
  void keep_own(std::vector<Supply>& supplies, std::size_t certain, const std::vector<std::string>& nouns) const;
  bool is_made_under(std::size_t operation, std::size_t position) const;
  std::vector<std::size_t> makers_on_path(std::size_t operation) const;

  const Catalogue* catalogue_;
  KnownLinks links_;
};

}  // namespace jostle::service
