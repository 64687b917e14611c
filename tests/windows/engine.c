// A console program that stands in for stockfish.exe. It always plays e2e4, and its name tells whether it has a window.
#include <stdio.h>
#include <string.h>
#include <windows.h>

int main(void) {
    char line[4096];
    while (fgets(line, sizeof line, stdin) && strncmp(line, "quit", 4) != 0) {
        if (strcmp(line, "uci\n") == 0) {
            printf("id name Stockfish %s\nuciok\n", GetConsoleWindow() ? "with a window" : "with no window");
        } else if (strcmp(line, "isready\n") == 0) {
            puts("readyok");
        } else if (strncmp(line, "go", 2) == 0) {
            puts("info depth 20 score cp 30 pv e2e4\nbestmove e2e4");
        }
        fflush(stdout);
    }
    return 0;
}
