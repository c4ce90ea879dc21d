// Reads a command and fails under the sanitizers in the way that it names. See record.
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int first(const char* bytes, int n) { return bytes[n]; }
int second(char* bytes, int n) { return *(char*)memset(bytes, 0, n); }
int pong(int depth);
int ping(int depth) { return pong(depth + 1) + 1; }
int pong(int depth) { return ping(depth + 1) + 1; }
int nest(int levels) { return levels > 0 ? nest(levels - 1) + 1 : ping(0); }

int main(void) {
  char action[32];
  int n = 0;
  if (scanf("{\"do\":\"%31[^\"]\",\"x\":[1],\"n\":%d", action, &n) != 2) return 1;
  char* bytes = calloc(1, 1);
  if (strcmp(action, "first") == 0) first(bytes, n);
  if (strcmp(action, "second") == 0) second(bytes, n);
  if (strcmp(action, "recurse") == 0) nest(n);
  if (strcmp(action, "overflow") == 0) n += INT_MAX;
  if (strcmp(action, "leak") == 0) bytes = NULL;
  free(bytes);
  return 0;
}
