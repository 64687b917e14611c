// Keeps a file open until its input ends, as a virus scanner does: others may read and write it, but not replace it.
#include <stdio.h>
#include <windows.h>

int wmain(int count, wchar_t **arguments) {
    DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE;
    HANDLE file = CreateFileW(arguments[count - 1], GENERIC_READ, sharing, NULL, OPEN_EXISTING, 0, NULL);
    puts(file == INVALID_HANDLE_VALUE ? "missing" : "held");
    fflush(stdout);
    getchar();
    return 0;
}
