// Stands in for the Vulkan SDK's glslangValidator.exe, by running Linux's.
#include <stdio.h>
#include <windows.h>

static char *for_linux(const WCHAR *argument) {
  char *(*convert)(const WCHAR *) = (void *)GetProcAddress(GetModuleHandleA("kernel32"), "wine_get_unix_file_name");
  char *text = malloc(4096);
  if (!wcsncmp(argument, L"-I", 2)) snprintf(text, 4096, "-I%s", convert(argument + 2));
  else if (wcspbrk(argument, L"\\/")) return convert(argument);
  else WideCharToMultiByte(CP_UTF8, 0, argument, -1, text, 4096, NULL, NULL);
  return text;
}

int wmain(int count, WCHAR **arguments) {
  int (*spawn)(char **, int wait) = (void *)GetProcAddress(GetModuleHandleA("ntdll"), "__wine_unix_spawnvp");
  WCHAR folder[MAX_PATH], log[MAX_PATH]; // a Linux program cannot write to Wine's pipes
  GetTempPathW(MAX_PATH, folder), GetTempFileNameW(folder, L"log", 0, log);
  char *command[64] = {"/bin/sh", "-c", "PATH=/usr/local/bin:/usr/bin glslangValidator \"$@\" >\"$0\" 2>&1", for_linux(log)};
  for (int i = 1; i < count && i < 60; i++) command[3 + i] = for_linux(arguments[i]);
  int status = spawn(command, TRUE);
  FILE *said = _wfopen(log, L"rb");
  for (int c; (c = getc(said)) != EOF;) putchar(c);
  fclose(said), DeleteFileW(log);
  return status;
}
