#include <netinet/in.h>
#include <sys/socket.h>

#include <csignal>
#include <cstdlib>
#include <thread>

#include "os/posix/descriptor.hpp"
#include "os/process.hpp"
#include "target/process/run.hpp"
#include "target/process/run_folder.hpp"
#include "target/session.hpp"

namespace jostle::target {
namespace {

/// Holds a loopback port without listening, so that a test can reach no server but its own.
class Http : public ::testing::Test {
 protected:
  void SetUp() override {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof address;
    const int on = 1;
    ASSERT_EQ(setsockopt(holder_.get(), SOL_SOCKET, SO_REUSEPORT, &on, sizeof on), 0);
    ASSERT_EQ(bind(holder_.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
    ASSERT_EQ(getsockname(holder_.get(), reinterpret_cast<sockaddr*>(&address), &size), 0);
    port = std::to_string(ntohs(address.sin_port));
    spec = {.url = "http://127.0.0.1:" + port + "/", .start = {"python3", JOSTLE_HTTP_SERVER, port}};
  }

  std::string port;
  Spec spec;

 private:
  os::Descriptor holder_{socket(AF_INET, SOCK_STREAM, 0)};
};

TEST_F(Http, TheReplyIsTheStatusAndTheBody) {
  spec.max_bytes = 2 << 20;
  const Variable proxy("http_proxy", "unusable://");
  const Session session(spec);
  EXPECT_EQ(session.run("request").output, "POST application/json None");
  EXPECT_EQ(session.run("who").output, session.run("who").output) << "the connection is kept alive";
  EXPECT_TRUE(session.run({}).succeeded());
  EXPECT_FALSE(session.run("refuse").succeeded());
  EXPECT_EQ(describe_ending(session.run("redirect")), "HTTP 307");
  EXPECT_EQ(session.run("busy").output, "3");
  EXPECT_EQ(session.run(std::string(2 << 20, 'x')).output.size(), 2U << 20);
  EXPECT_EQ(session.run(std::string(3 << 20, 'x')).ending, Ending::flooded);
  EXPECT_EQ(session.run("drop").ending, Ending::dropped);
  const Reply failure = session.run("fail");
  EXPECT_EQ(failure.code, 500);
  EXPECT_TRUE(holds(failure.errors, "KeyError"));
}

TEST_F(Http, ARequestThatIsEvidenceGetsANewConnection) {
  const Session session(spec);
  const std::string kept = session.run("who").output;
  EXPECT_NE(session.worker->run({.bytes = "who", .is_alone = true}).output, kept);
}

TEST_F(Http, ARequestIsSentAgainOnlyIfTheServerClosedWithoutReadingIt) {
  const auto after = [&](const char* first, const char* second) {
    const Session session(spec);
    for (const char* body : {"a", "b", "c", first}) session.run(body);
    return session.run(second);
  };
  EXPECT_EQ(after("close_at_next", "fine").output, "fine");
  EXPECT_EQ(after("a", "drop_once").ending, Ending::dropped);
}

TEST_F(Http, WaitingForABlockedServerEndsWithTheTimeThatIsLeft) {
  const Variable one_thread("ONE_THREAD", "1");
  const Session owner(spec);
  owner.run("drop");
  const Session session({.url = spec.url});
  EXPECT_EQ(session.run("nap", 0.2).ending, Ending::timed_out);
  const std::function<Seconds()> none = [] { return Seconds(0); };
  EXPECT_THROW(session.worker->run({.bytes = "a", .timeout = Seconds(0.2), .time_left = &none}), Gone);
}

TEST_F(Http, WaitingForAStartEndsWithTheTimeThatIsLeft) {
  spec.start = {"sleep", "600"};
  const std::function<Seconds()> none = [] { return Seconds(0); };
  const Request request{.bytes = "a", .timeout = Seconds(600), .time_left = &none};
  EXPECT_TRUE(holds(error_of([&] { Session(spec).worker->run(request); }), "raise --max-time"));
  const Session running({.url = spec.url, .ready = "/health"});
  EXPECT_TRUE(holds(error_of([&] { running.worker->run(request); }), "does not listen"));
}

TEST_F(Http, HeaderValuesComeFromTheEnvironmentAndAreNotEchoed) {
  spec.method = "PUT";
  spec.headers = {"Authorization: Bearer ${JOSTLE_TEST_TOKEN}", "content-type: text/x"};
  EXPECT_TRUE(holds(refusal(spec), "JOSTLE_TEST_TOKEN, which is not set"));
  const Variable token("JOSTLE_TEST_TOKEN", "long-secret");
  EXPECT_EQ(Session(spec).run("request").output, "PUT text/x Bearer {header}");
  const Variable broken("JOSTLE_TEST_TOKEN", "a\r\nb: c");
  EXPECT_TRUE(holds(refusal(spec), "line break"));
}

TEST_F(Http, AServerThatDiesOrHangsIsRestartedAndAlwaysStopped) {
  pid_t pid = 0;
  {
    const Session session(spec);
    EXPECT_EQ(session.run("last").code, SIGSEGV);
    EXPECT_EQ(session.run("exit").ending, Ending::dropped);
    const std::string before = session.run("who").output;
    EXPECT_EQ(session.run("hang", 0.1).ending, Ending::timed_out);
    pid = std::stoi(session.run("who").output);
    EXPECT_NE(pid, std::stoi(before));
  }
  EXPECT_NE(kill(pid, 0), 0);
}

TEST_F(Http, ADeathAfterAnAnswerSparesTheNextCaseAndPointsBack) {
  const Session session(spec);
  for (const char* body : {"a", "b", "last"}) EXPECT_TRUE(session.run(body).succeeded());
  const Reply next = session.run("next");
  EXPECT_EQ(next.output, "next");
  ASSERT_TRUE(next.earlier_end);
  EXPECT_EQ(describe_ending(*next.earlier_end), "killed by SIGSEGV");
}

TEST_F(Http, BystandersAreNotBlamedForADeath) {
  const Session session(spec);
  const auto bystander = [&] {
    const auto worker = session.target->open();
    for (int i = 0; i < 30; ++i) EXPECT_EQ(worker->run({.bytes = "fine", .timeout = Seconds(60)}).output, "fine");
  };
  session.run("a");
  session.run("b");
  std::thread first(bystander);
  std::thread second(bystander);
  EXPECT_EQ(session.run("crash").code, SIGSEGV);
  first.join();
  second.join();
}

TEST_F(Http, AServerWithOneThreadDoesNotSeemToHang) {
  const Variable one_thread("ONE_THREAD", "1");
  const Session owner(spec);
  owner.run("drop");
  const Session session({.url = spec.url});
  const auto client = [&] {
    const auto worker = session.target->open();
    for (int i = 0; i < 20; ++i) EXPECT_EQ(worker->run({.bytes = "fine", .timeout = Seconds(1.5)}).output, "fine");
  };
  std::thread other(client);
  client();
  other.join();
}

TEST_F(Http, AServerOfSomeoneElseIsNeitherReplacedNorRestarted) {
  const Session owner(spec);
  owner.run("a");
  EXPECT_TRUE(holds(refusal(spec), "already in use"));
  const Session session({.url = spec.url});
  EXPECT_EQ(session.run("a").output, "a");
  EXPECT_EQ(session.run("crash").ending, Ending::dropped);
  EXPECT_TRUE(owner.worker->await_end(Seconds(60)));
  EXPECT_TRUE(holds(error_of([&] { session.run("a", 0.2); }), "has gone away"));
}

TEST_F(Http, WhatCannotBeReachedIsAnError) {
  EXPECT_TRUE(holds(refusal({.url = spec.url}), "start the server"));
  spec.start = {"sh", "-c", "echo no config >&2; exit 3"};
  EXPECT_TRUE(holds(refusal(spec), "exit 3: no config"));
}

TEST_F(Http, AStopEndsARequest) {
  os::Stop stop;
  const Session session(spec, &stop);
  session.run("a");
  std::thread stopper([&] { stop.request(); });
  EXPECT_THROW(session.run("hang", 86400), os::Stopped);
  stopper.join();
}

/// A key and a self-signed certificate for the name, in one file.
void certify(const std::string& name, const std::string& pem) {
  const os::Launch openssl{{"openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=test", "-addext",
                            "subjectAltName=" + name, "-keyout", pem, "-out", pem}};
  ASSERT_TRUE(run_process(openssl, {}, Seconds(60)).succeeded());
}

TEST_F(Http, TlsIsVerified) {
  const RunFolder folder;
  const std::string pem = folder.path_of("pem");
  spec.url = "https://127.0.0.1:" + port;
  spec.start.push_back(pem);
  certify("IP:127.0.0.1", pem);
  EXPECT_TRUE(holds(refusal(spec), "certificate"));
  const Variable trust("SSL_CERT_FILE", pem);
  EXPECT_EQ(Session(spec).run("a").output, "a");
  certify("DNS:other.invalid", pem);
  EXPECT_TRUE(holds(refusal(spec), "subject name"));
}

// Neither of these sends a request.
TEST(Url, MustBeHttpWithoutAPassword) {
  const auto problem = [](const char* url) { return error_of([&] { make_target({.url = url}, nullptr); }); };
  for (const char* url : {"localhost:80", "file:///x", "http://", "http://a b/"}) {
    EXPECT_TRUE(holds(problem(url), "expected an http")) << url;
  }
  EXPECT_TRUE(holds(problem("http://ann:secret@localhost/"), "cannot hold a password"));
}

TEST(Url, GetsOneJobUnlessItIsLoopback) {
  const auto jobs = [](const char* url) { return make_target({.url = url}, nullptr)->traits().default_jobs; };
  EXPECT_EQ(jobs("http://127.0.0.1.invalid/"), 1U);
  for (const char* url : {"http://LOCALHOST:1/", "http://127.0.0.2/", "https://[::1]/"}) {
    EXPECT_EQ(jobs(url), make_target({.command = {"cat"}}, nullptr)->traits().default_jobs) << url;
  }
}

}  // namespace
}  // namespace jostle::target
