/* Preloaded, it makes the folder $SMALL_DISK seem a disk of $SMALL_DISK_BYTES. Unlike a mount, that
 * needs no privileges. A write that does not fit is cut short, and the next fails, as on a real one.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <unistd.h>

static __thread long long left;

static long long size(void) { return atoll(getenv("SMALL_DISK_BYTES")); }

static int is_on_it(const char *path) {
    char real[PATH_MAX];
    const char *disk = getenv("SMALL_DISK");
    return disk && realpath(path, real) && !strncmp(real, disk, strlen(disk));
}

static int count(const char *path, const struct stat *file, int kind, struct FTW *place) {
    if (kind == FTW_F) left -= file->st_size;
    return 0;
}

static long long room(void) {
    left = size();
    nftw(getenv("SMALL_DISK"), count, 8, FTW_PHYS);
    return left > 0 ? left : 0;
}

ssize_t write(int descriptor, const void *bytes, size_t length) {
    struct stat file;
    char path[32];
    if (length && !fstat(descriptor, &file) && S_ISREG(file.st_mode)) {
        snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
        size_t fits = is_on_it(path) ? room() : length;
        if (!fits) return errno = ENOSPC, -1;
        if (fits < length) length = fits;
    }
    return syscall(SYS_write, descriptor, bytes, length);
}

int statvfs64(const char *path, struct statvfs64 *disk) {
    int (*real)(const char *, struct statvfs64 *) = dlsym(RTLD_NEXT, "statvfs64");
    int failed = real(path, disk);
    if (!failed && is_on_it(path)) {
        disk->f_frsize = 1;
        disk->f_blocks = size();
        disk->f_bfree = disk->f_bavail = room();
    }
    return failed;
}
