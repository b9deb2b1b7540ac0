/* Copies stdin, in any encoding, to stdout as UTF-8.
 *
 *     cc filter.c $(pkg-config --cflags --libs unbake) -o filter
 *     ./filter < page.html
 */

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include <unbake.h>

/* Returns what went wrong, or NULL. */
static const char *copy(unbake_job *job) {
    static char input[1 << 16];
    ssize_t count;
    do {
        /* Unlike fread, this does not wait for a full buffer, so a slow pipe flows. */
        count = read(STDIN_FILENO, input, sizeof input);
        if (count < 0) return strerror(errno);

        const char *text;
        size_t length;
        unbake_status status = unbake_feed(job, input, (size_t)count, count == 0, &text, &length);
        /* The text before a failure is sound. */
        if (fwrite(text, 1, length, stdout) < length || fflush(stdout) != 0) return strerror(errno);
        if (status != UNBAKE_OK) return unbake_error(job);
    } while (count > 0);
    return NULL;
}

int main(void) {
    unbake_job *job = unbake_new(UNBAKE_DECODE);
    const char *error = copy(job);

    for (size_t i = 0; unbake_warning_message(job, i); i++)
        fprintf(stderr, "warning: %s\n", unbake_warning_message(job, i));
    if (error) fprintf(stderr, "error: %s\n", error);

    int code = error ? 1 : 0;
    unbake_free(job);
    return code;
}
