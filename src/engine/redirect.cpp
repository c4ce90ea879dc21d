#include "engine/redirect.hpp"

#include <algorithm>
#include <array>

#include "base/format.hpp"
#include "base/http_status.hpp"
#include "base/words.hpp"

namespace jostle::engine {
namespace {

constexpr auto login_pages = std::to_array<std::string_view>(
    {"login", "logon", "signin", "auth", "authenticate", "authorize", "oauth", "oauth2", "saml", "sso"});

/// The parameters by which such a page knows where to send the user back to.
constexpr auto return_parameters =
    std::to_array<std::string_view>({"next=", "returnto=", "returnurl=", "redirecturi=", "samlrequest="});

std::string_view location_in(const target::Reply& reply) {
  constexpr std::string_view label = "Location: ";
  if (!reply.is_redirect() || !reply.errors.starts_with(label)) return "";
  return lines_of(reply.errors).front().substr(label.size());
}

}  // namespace

std::string redirect_target(const target::Reply& reply) {
  const std::string_view location = location_in(reply);
  return std::string(location.substr(0, location.find_first_of("?#;")));
}

bool leads_to_login(const target::Reply& reply) {
  const auto plain = [](std::string_view text) { return replaced(replaced(lower_case(text), "-", ""), "_", ""); };
  const std::string last_step = split(trimmed(plain(redirect_target(reply)), "/"), "/").back();
  const std::string page = last_step.substr(0, last_step.find('.'));
  const std::string query = replaced(plain(location_in(reply)), "?", "&");
  return std::ranges::any_of(login_pages, [&](std::string_view name) { return page.ends_with(name); }) ||
         std::ranges::any_of(return_parameters, [&](std::string_view name) {
           return query.find('&' + std::string(name)) != std::string::npos;
         });
}

bool may_be_carried_out(const target::Reply& redirect) {
  return redirect.code == http_status::found || redirect.code == http_status::see_other;
}

Untestable redirected(const target::Reply& reply, std::string_view when) {
  return Untestable(
      formatted("the server redirects the fixture with {}{}, and jostle follows no redirect; give --url the "
                "address that takes the request, or --header what it needs to log in",
                describe_ending(reply), when),
      reply.errors.empty() ? "" : formatted("\n  {}", shown_start(trimmed(reply.errors))));
}

void expect_no_new_redirect(const oracle::Baseline& baseline, const oracle::Verdict& again) {
  if (again.replies.empty()) return;
  const target::Reply& reply = again.replies.front();
  if (reply.is_redirect() &&
      (!baseline.reply.is_redirect() || (leads_to_login(reply) && !leads_to_login(baseline.reply))))
    throw redirected(reply, " after it has taken it at first");
}

std::optional<std::string> redirect_note(const oracle::Baseline& baseline) {
  if (!baseline.reply.is_redirect()) return std::nullopt;
  return formatted(
      "the server answers the fixture with {} and the Location '{}', which jostle takes for success and does not "
      "follow",
      describe_ending(baseline.reply), shown_start(redirect_target(baseline.reply)));
}

}  // namespace jostle::engine
