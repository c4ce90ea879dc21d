#include "learn/words/words.hpp"

#include <gmock/gmock.h>

#include <filesystem>

#include "base/file.hpp"
#include "jostle/error.hpp"

namespace jostle::learn {
namespace {

using testing::Contains;
using testing::IsSupersetOf;
using testing::Not;

class WordsOfAProgram : public testing::Test {
 protected:
  ~WordsOfAProgram() override { std::filesystem::remove_all(folder); }

  std::string file(const std::string& name, std::string_view text) const {
    const std::filesystem::path path = std::filesystem::path(folder) / name;
    make_folder(path.parent_path().string());
    write_file(path.string(), text);
    return path.string();
  }

  static std::vector<std::string> names(const WordSources& sources, std::size_t most = 200) {
    return Words(sources).names_near(std::vector<std::string>{"price"}, {}, most);
  }

  std::string folder = temporary_name(testing::TempDir() + "words");
};

TEST_F(WordsOfAProgram, ComeFromAPythonScriptAndTheModulesThatItImports) {
  file("shop/__init__.py", "from .taxes import rate\n");
  file("shop/taxes.py", "def rate(order): return order.get('tax_class')\n");
  file("unused.py", "order['never']\n");
  const auto found = names({{"python3", file("main.py", "import shop\nprint(order['price'], order['discount'])\n")}});
  EXPECT_THAT(found, IsSupersetOf({"discount", "tax_class"}));
  EXPECT_EQ(found.front(), "discount");
  EXPECT_THAT(found, Not(Contains("never")));
}

TEST_F(WordsOfAProgram, AreFollowedThroughAShellWrapperIntoAPackage) {
  file("cache/node_modules/cart/package.json", R"({"main": "lib/cart"})");
  file("cache/node_modules/cart/lib/cart.js", "exports.total = (order) => order.price - order.giftCard;");
  file("app/main.js", "require('cart').total(input);");
  const std::string script =
      "#!/bin/sh\nout=" + folder + "/cache\nNODE_PATH=$out/node_modules exec node \"$here/main.js\"\n";
  EXPECT_THAT(names({{file("app/run", script)}}), Contains("giftCard"));
}

TEST_F(WordsOfAProgram, ComeFromTheStringsOfAnExecutable) {
  using namespace std::string_view_literals;
  const auto found =
      names({{file("shop", "\177ELF\0\0price\0voucher\0_ZN4shop\0/etc/shop\0json:\"coupon,omitempty\""sv)}});
  EXPECT_THAT(found, IsSupersetOf({"voucher", "coupon"}));
  EXPECT_THAT(found, Not(Contains(testing::AnyOf("_ZN4shop", "etc", "shop"))));
}

TEST_F(WordsOfAProgram, AreNoPiecesOfPathsAddressesOrCommands) {
  const Words words(
      {.paths = {file("a.py", "if mode in ('fast', 'reboot', 'slow', '/bin/ls', 'db.internal', 'rm -rf x'): pass")}});
  EXPECT_THAT(words.values_near("mode", R"("fast")", 8), testing::ElementsAre(R"("slow")"));
  EXPECT_THAT(words.names_near({}, {}, 200), Not(Contains(testing::AnyOf("internal", "ls", "bin", "rf"))));
}

TEST_F(WordsOfAProgram, AHiddenFileOfAFolderIsNotRead) {
  file(".env", "token: 'hunter'");
  file("a.txt", "'shown'");
  const auto found = names({.paths = {folder}});
  EXPECT_THAT(found, Contains("shown"));
  EXPECT_THAT(found, Not(Contains("hunter")));
}

TEST_F(WordsOfAProgram, WithoutSourcesAreThoseThatProgramsOftenHave) {
  EXPECT_THAT(names({}), IsSupersetOf({"timeout", "description"}));
  EXPECT_THROW(Words({.paths = {folder + "/missing"}}), Error);
}

}  // namespace
}  // namespace jostle::learn
