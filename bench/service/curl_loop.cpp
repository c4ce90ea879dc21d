// Usage: curl_loop URL BODY COUNT. Posts the body that often on one connection, and does nothing else.
#include <curl/curl.h>

#include <cstddef>
#include <memory>
#include <string>

namespace {

std::size_t drop_reply(char* /*bytes*/, std::size_t size, std::size_t count, void* /*context*/) { return size * count; }

}  // namespace

int main(int count, char** words) {
  if (count != 4) return 2;
  const std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(
      curl_slist_append(nullptr, "Content-Type: application/json"), curl_slist_free_all);
  const std::unique_ptr<CURL, void (*)(CURL*)> client(curl_easy_init(), curl_easy_cleanup);
  curl_easy_setopt(client.get(), CURLOPT_URL, words[1]);
  curl_easy_setopt(client.get(), CURLOPT_PROXY, "");
  curl_easy_setopt(client.get(), CURLOPT_POSTFIELDS, words[2]);
  curl_easy_setopt(client.get(), CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(client.get(), CURLOPT_WRITEFUNCTION, drop_reply);
  for (int left = std::stoi(words[3]); left > 0; --left) {
    if (curl_easy_perform(client.get()) != CURLE_OK) return 1;
  }
  return 0;
}
