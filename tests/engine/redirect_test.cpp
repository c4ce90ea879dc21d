#include "engine/redirect.hpp"

#include <gtest/gtest.h>

namespace jostle::engine {
namespace {

target::Reply redirect_to(const std::string& location) {
  return {.ending = target::Ending::answered, .code = 302, .errors = "Location: " + location + "\n"};
}

TEST(Redirect, ALoginIsKnownByItsPageOrItsWayBack) {
  for (const char* location : {"/login", "/users/sign_in", "/Account/Login/", "/wp-login.php",
                               "https://id.example/oauth2/authorize?client_id=1", "/door?a=1&return_to=/orders"})
    EXPECT_TRUE(leads_to_login(redirect_to(location))) << location;
  for (const char* location : {"", "/", "/orders/7", "/authors", "/auth/users/7", "/thanks?from=login"})
    EXPECT_FALSE(leads_to_login(redirect_to(location))) << location;
}

TEST(Redirect, ItsTargetHasNoQuery) { EXPECT_EQ(redirect_target(redirect_to("/done?token=abc")), "/done"); }

}  // namespace
}  // namespace jostle::engine
