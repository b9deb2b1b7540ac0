/* Wrong calls, and the life of lent strings. It is run under valgrind. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <unbake.h>

#define EXPECT(condition) expect((condition), #condition, __LINE__)

static const unbake_task TASKS[] = {UNBAKE_DECODE, UNBAKE_DETECT, UNBAKE_TEXT, UNBAKE_REPAIR,
                                    UNBAKE_CHECK};
static const char *text;
static size_t length;

static void expect(int holds, const char *condition, int line) {
    if (holds) return;
    fprintf(stderr, "misuse.c:%d: expected %s\n", line, condition);
    exit(1);
}

static int equals(const char *found, const char *wanted) {
    return found && strcmp(found, wanted) == 0;
}

/* The input is freed at once, so that valgrind sees any pointer that the job has kept. */
static unbake_status feed(unbake_job *job, const char *input, int last) {
    size_t count = strlen(input);
    char *copy = malloc(count + 1);
    if (!copy) abort();
    memcpy(copy, input, count + 1);
    text = NULL;
    length = 99;
    unbake_status status = unbake_feed(job, copy, count, last, &text, &length);
    free(copy);
    EXPECT(text && strlen(text) == length);
    return status;
}

static void expect_no_report(unbake_job *job) {
    EXPECT(!unbake_warning_kind(job, 0) && !unbake_warning_message(job, 0));
    EXPECT(!unbake_encoding(job) && !unbake_source(job) && !unbake_language(job));
    EXPECT(unbake_confidence(job) == 0 && !unbake_is_final(job));
    EXPECT(unbake_replaced(job) == 0 && unbake_repairs(job) == 0);
    EXPECT(!unbake_verdict(job) && !unbake_json(job));
}

/* The job keeps its first failure, whatever is called next. This frees it. */
static void expect_failed(unbake_job *job, unbake_status status, const char *words) {
    EXPECT(unbake_set(job, "lang", "ja") == status);
    EXPECT(unbake_set(job, NULL, NULL) == status);
    EXPECT(feed(job, "more", 1) == status && length == 0);
    EXPECT(strstr(unbake_error(job), words) != NULL);
    unbake_free(job);
}

static void null_job(void) {
    expect_no_report(NULL);
    EXPECT(unbake_error_offset(NULL) == 0);
    EXPECT(unbake_feed(NULL, NULL, 1, 1, NULL, NULL) == UNBAKE_MISUSE);
    expect_failed(NULL, UNBAKE_MISUSE, "NULL");
}

static void unknown_task(int task) {
    unbake_job *job = unbake_new((unbake_task)task);
    EXPECT(job != NULL);
    expect_no_report(job);
    expect_failed(job, UNBAKE_MISUSE, "unknown task");
}

static void bad_option(const char *name, const char *value, unbake_status status,
                       const char *words) {
    unbake_job *job = unbake_new(UNBAKE_DECODE);
    EXPECT(unbake_set(job, name, value) == status);
    expect_no_report(job);
    expect_failed(job, status, words);
}

static void bad_input(unbake_task task, const char *input, size_t count, const char *words) {
    unbake_job *job = unbake_new(task);
    EXPECT(unbake_feed(job, input, count, 0, &text, &length) == UNBAKE_MISUSE);
    expect_failed(job, UNBAKE_MISUSE, words);
}

static void nowhere_for_text(unbake_task task, const char **start, size_t *count) {
    unbake_job *job = unbake_new(task);
    unbake_status status = unbake_feed(job, "a", 1, 1, start, count);
    if (task == UNBAKE_DETECT || task == UNBAKE_CHECK) {
        EXPECT(status == UNBAKE_OK && unbake_json(job));
        unbake_free(job);
    } else {
        expect_failed(job, UNBAKE_MISUSE, "NULL");
    }
}

static void out_of_order(unbake_task task) {
    unbake_job *job = unbake_new(task);
    expect_no_report(job);
    EXPECT(equals(unbake_error(job), ""));
    EXPECT(feed(job, "caf\xE9", 0) == UNBAKE_OK);
    EXPECT(!unbake_verdict(job));
    EXPECT(unbake_set(job, "lang", "fr") == UNBAKE_MISUSE);
    expect_failed(job, UNBAKE_MISUSE, "after a feed");

    job = unbake_new(task);
    EXPECT(unbake_feed(job, NULL, 0, -1, &text, &length) == UNBAKE_OK);
    EXPECT(feed(job, "", 1) == UNBAKE_MISUSE);
    EXPECT(unbake_json(job) != NULL);
    expect_failed(job, UNBAKE_MISUSE, "after its last feed");
}

static void text_comes_before_a_failure(void) {
    unbake_job *job = unbake_new(UNBAKE_DECODE);
    unbake_set(job, "encoding", "utf-8");
    unbake_set(job, "errors", "strict");
    EXPECT(feed(job, "caf\xE9 noir", 1) == UNBAKE_MALFORMED && equals(text, "caf"));
    EXPECT(unbake_error_offset(job) == 3 && equals(unbake_encoding(job), "UTF-8"));
    expect_failed(job, UNBAKE_MALFORMED, "offset 3");
}

static void strings_last_until_the_next_feed(void) {
    unbake_job *job = unbake_new(UNBAKE_TEXT);
    EXPECT(unbake_set(job, "content_type", "text/html; name=\xFF; charset=utf-8") == UNBAKE_OK);
    EXPECT(feed(job, "<p>Viele Gr\xFC\xDF\x65 aus K\xF6ln und M\xFCnchen", 1) == UNBAKE_OK);
    const char *encoding = unbake_encoding(job), *kind = unbake_warning_kind(job, 0);
    const char *json = unbake_json(job);
    EXPECT(unbake_source(job) && unbake_language(job) && unbake_warning_message(job, 0));
    EXPECT(!unbake_warning_kind(job, SIZE_MAX) && unbake_json(job) == json);
    EXPECT(unbake_set(job, "encoding", encoding) == UNBAKE_MISUSE);

    EXPECT(equals(text, "Viele Grüße aus Köln und München\n"));
    EXPECT(equals(encoding, "windows-1252") && equals(kind, "overruled") && json[0] == '{');
    unbake_free(job);
}

int main(void) {
    null_job();
    unknown_task(-1);
    unknown_task(5);
    bad_option(NULL, "ja", UNBAKE_MISUSE, "NULL");
    bad_option("lang", NULL, UNBAKE_MISUSE, "NULL");
    bad_option("colour", "red", UNBAKE_BAD_OPTION, "colour");
    bad_option("\xFF", "", UNBAKE_BAD_OPTION, "unknown option");
    bad_option("encoding", "klingon", UNBAKE_BAD_OPTION, "klingon");
    bad_option("errors", "strict\xFF", UNBAKE_BAD_OPTION, "the choices are");
    bad_option("window", "-1", UNBAKE_BAD_OPTION, "-1");
    bad_option("replacement", "\xBF", UNBAKE_BAD_OPTION, "not UTF-8");
    for (size_t i = 0; i < sizeof TASKS / sizeof *TASKS; i++) {
        bad_input(TASKS[i], NULL, 1, "NULL");
        bad_input(TASKS[i], "a", (size_t)-1, "length");
        nowhere_for_text(TASKS[i], NULL, &length);
        nowhere_for_text(TASKS[i], &text, NULL);
        out_of_order(TASKS[i]);
        unbake_free(unbake_new(TASKS[i]));
    }
    text_comes_before_a_failure();
    strings_last_until_the_next_feed();
    return 0;
}
