// A program for AFL++ whose macros choose how it gets its input. It logs each start and each call to $LOG.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char text[1 << 20];

static void note(char event) {
  FILE* log = getenv("LOG") ? fopen(getenv("LOG"), "a") : NULL;
  if (log) fputc(event, log), fclose(log);
}

// It runs before any fork server.
__attribute__((constructor(101))) static void start(void) { note('s'); }

static const char* member(const char* name) {
  const char* found = strstr(text, name);
  return found ? found + strlen(name) + strspn(found + strlen(name), "\": \n\t\r") : "";
}

static int handle(const void* data, size_t size) {
  note('c');
  memmove(text, data, size);
  text[size] = 0;
  if (!strstr(text, "\"count\"")) return fputs("there is no count\n", stderr), printf("false"), 1;
  const long count = atol(member("\"count"));
  const char* fault = count != -1 ? "" : getenv("FAULT") ? getenv("FAULT") : "abort";
  if (!strcmp(fault, "abort")) abort();
  if (!strcmp(fault, "overrun")) ((volatile char*)malloc(4))[-count * 4] = 0;
  while (!strcmp(fault, "hang")) pause();
  while (!strcmp(fault, "flood")) fputs("more and more and more and more and more and more and more and more", stdout);
  if (!strcmp(fault, "garble")) printf("{");
  if ((uint32_t)count == 19088743) abort();
  printf("{\"ok\": true}");
  return 0;
}

#if defined(SHARED)
__AFL_FUZZ_INIT();
#endif

#if defined(DRIVER)
int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) { return handle(data, size), 0; }
#else
int main(int count, char** words) {
  int status = 0;
#if defined(DEFERRED)
  note('d');
  __AFL_INIT();
#endif
#if defined(SHARED)
  const unsigned char* data = __AFL_FUZZ_TESTCASE_BUF;
  while (__AFL_LOOP(50)) {
    const int size = __AFL_FUZZ_TESTCASE_LEN;
    handle(data, size);
  }
#elif defined(LOOP)
  while (__AFL_LOOP(50)) status = handle(text, read(0, text, sizeof text - 1)) * LOOP;
#else
  status = handle(text, fread(text, 1, sizeof text - 1, count > 1 ? fopen(words[1], "r") : stdin));
#endif
  return status;
}
#endif
