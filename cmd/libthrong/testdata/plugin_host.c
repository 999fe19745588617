// A host with a crash handler of its own, which loads the library as a plugin and then crashes.
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <throng.h>
#include <unistd.h>

static void on_crash(int signal) {
  static const char text[] = "the host's handler ran\n";
  _exit(signal == SIGSEGV && write(STDOUT_FILENO, text, sizeof text - 1) > 0 ? 0 : 1);
}

int main(int argc, char **argv) {
  sigaction(SIGSEGV, &(struct sigaction){.sa_handler = on_crash, .sa_flags = SA_ONSTACK}, NULL);
  void *library = dlopen(argv[argc - 1], RTLD_NOW);
  if (!library) {
    puts(dlerror());
    return 1;
  }
  throng_status (*open_scene)(throng_scene *) = dlsym(library, "throng_scene_open");
  throng_scene scene;
  if (open_scene(&scene) != THRONG_OK) return 1;
  dlclose(library);
  if (open_scene(&scene) != THRONG_OK) return 1;
  puts("it still works after dlclose");
  fflush(stdout);
  int *volatile nowhere = NULL;
  return *nowhere + 1;
}
