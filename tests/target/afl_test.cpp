// The handshakes, word by word as AFL++'s runtime sends them. tests/cli/afl runs the one that is installed.
#include <gmock/gmock.h>

#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

#include "jostle/error.hpp"
#include "target/afl/handshake.hpp"
#include "target/seen_edges.hpp"

namespace jostle::target::afl {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::string words(std::initializer_list<std::uint32_t> list) {
  return {reinterpret_cast<const char*>(list.begin()), list.size() * sizeof(std::uint32_t)};
}

class Handshake : public testing::Test {
 protected:
  Offer with_server(std::string says) {
    const auto receive = [&](std::size_t size) {
      if (size > says.size()) throw Error("it did not answer");
      std::string bytes = says.substr(0, size);
      says.erase(0, size);
      return bytes;
    };
    Offer offer = shake_hands({[&](std::uint32_t word) { sent.push_back(word); }, receive});
    EXPECT_EQ(says, "");
    return offer;
  }

  const std::string dictionary = words({13}) + "\7express\4" + words({100000});
  std::vector<std::uint32_t> sent;
};

TEST_F(Handshake, AServerWithNoOptionsHasTheClassicMap) {
  EXPECT_EQ(with_server(words({0})).map_size, 65536U);
  EXPECT_THAT(sent, IsEmpty());
}

TEST_F(Handshake, AnEarlierServerThatOnlyTellsItsSizeGetsNoAnswer) {
  EXPECT_EQ(with_server(words({0xC2000001 | (2'999'999 << 1)})).map_size, 3'000'000U);
  EXPECT_THAT(sent, IsEmpty());
}

TEST_F(Handshake, AnEarlierServerIsAskedForAllThatItOffers) {
  const Offer offer = with_server(words({0xD3000001 | (99 << 1)}) + dictionary);
  EXPECT_THAT(sent, ElementsAre(0x91000001));
  EXPECT_TRUE(offer.reads_shared_memory);
  EXPECT_THAT(offer.constants, ElementsAre(R"("express")", "100000"));
}

TEST_F(Handshake, ALaterServerSendsItsOptionsBetweenTwoGreetings) {
  const Offer offer = with_server(words({0x41464C01, 0x803, 9'000'000}) + dictionary + words({0x41464C01}));
  EXPECT_THAT(sent, ElementsAre(0xBEB9B3FE));
  EXPECT_EQ(offer.map_size, 9'000'000U);
  EXPECT_TRUE(offer.reads_shared_memory);
  EXPECT_THAT(offer.constants, ElementsAre(R"("express")", "100000"));
}

TEST_F(Handshake, ErrorsAndUnknownVersionsAreRefused) {
  EXPECT_THROW(with_server(words({0xF800088F})), Error);
  EXPECT_THROW(with_server(words({0xEFFE0008})), Error);
  EXPECT_THROW(with_server(words({0x41464C02, 0, 0x41464C02})), Error);
  EXPECT_THROW(with_server(words({0x41464C01, 0x5, 100, 7, 0x41464C01})), Error);
}

TEST(SeenEdges, ARunTellsAllItsEdgesIfOneIsNew) {
  SeenEdges seen;
  std::vector<std::uint8_t> counters(11);
  counters[2] = 1;
  EXPECT_THAT(seen.coverage_in(counters, Watch::all)->edges, ElementsAre(2));
  EXPECT_THAT(seen.coverage_in(counters, Watch::news)->edges, ElementsAre(2));
  counters[2] = 128;
  EXPECT_EQ(seen.coverage_in(counters, Watch::news), nullptr);
  counters[10] = 2;
  EXPECT_THAT(seen.coverage_in(counters, Watch::news)->edges, ElementsAre(2, 10));
  seen.forget();
  EXPECT_NE(seen.coverage_in(counters, Watch::news), nullptr);
}

}  // namespace
}  // namespace jostle::target::afl
