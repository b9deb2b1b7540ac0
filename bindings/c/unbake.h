/*
 * unbake turns HTML and other text, in any encoding, into correct UTF-8 as it streams.
 *
 *     cc program.c $(pkg-config --cflags --libs unbake)
 *
 * A job does one task on one input. Make it, set any options, feed it the input, read its report,
 * and free it. An input that is whole in memory takes one feed:
 *
 *     unbake_job *job = unbake_new(UNBAKE_DECODE);
 *     unbake_set(job, "content_type", "text/html; charset=iso-8859-1");
 *
 *     const char *text;
 *     size_t length;
 *     if (unbake_feed(job, page, page_length, 1, &text, &length) == UNBAKE_OK)
 *         fwrite(text, 1, length, stdout);
 *     else
 *         fprintf(stderr, "%s\n", unbake_error(job));
 *
 *     for (size_t i = 0; unbake_warning_message(job, i); i++)
 *         fprintf(stderr, "warning: %s\n", unbake_warning_message(job, i));
 *     unbake_free(job);
 *
 * Strings.  Each string that a job gives is UTF-8, ends in a NUL, and is lent: it is good until the
 *     next call of unbake_feed or unbake_free on that job begins. A job keeps none of your
 *     pointers.
 *
 * Errors.  A job that has failed stays failed. Each later unbake_set or unbake_feed does nothing,
 *     and returns the first failure again, so it is enough to test what unbake_feed returns. A NULL
 *     pointer, a bad option and a call out of order are failures like any other. As in any Rust
 *     program, the process aborts if memory runs out.
 *
 * Threads.  A job may pass from thread to thread, but only one may use it at a time. Jobs need no
 *     lock against each other, and there is nothing to set up first.
 *
 * Stability.  While the library is named libunbake.so.0, nothing here is changed or removed.
 *     Functions, tasks, statuses, options, kinds of warning and fields of the JSON may be added.
 *     Guesses, confidences, verdicts and the words of messages may improve.
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 */

#ifndef UNBAKE_H
#define UNBAKE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct unbake_job unbake_job;

typedef enum unbake_task {
    /* Gives the input as UTF-8, with its own labels, such as a meta, made to say so. */
    UNBAKE_DECODE = 0,
    /* Finds the encoding, and gives no text. */
    UNBAKE_DETECT = 1,
    /* Gives a page's visible text, as UTF-8. */
    UNBAKE_TEXT = 2,
    /* Undoes the mojibake in what is UTF-8 already. For bytes in any encoding, use UNBAKE_DECODE
     * with the option "repair". */
    UNBAKE_REPAIR = 3,
    /* Judges whether the input is finished, readable UTF-8, and gives no text. */
    UNBAKE_CHECK = 4
} unbake_task;

/* Take any status but UNBAKE_OK for a failure, since more may be added. */
typedef enum unbake_status {
    UNBAKE_OK = 0,
    /* Bytes could not be decoded, and the option "errors" is "strict". */
    UNBAKE_MALFORMED = 1,
    /* Recoding would break this file, as it would RTF or PHP's serialized strings. */
    UNBAKE_REFUSED = 2,
    /* An unknown option, or a value that the option does not take. */
    UNBAKE_BAD_OPTION = 3,
    /* A NULL pointer, an unknown task, an impossible length, or a call out of order. */
    UNBAKE_MISUSE = 4,
    /* A bug in unbake. The job has lost its report, but can be freed, and other jobs are sound. */
    UNBAKE_BUG = 5
} unbake_status;

/* The library's version, such as "0.3.0". The string is static. */
const char *unbake_version(void);

/* ---- Running a job ---- */

/* A job with the default options. It is never NULL: for an unknown task it has failed already. */
unbake_job *unbake_new(unbake_task task);

/*
 * Sets an option, before the first unbake_feed. None is needed.
 *
 * What you know of the input:
 *   "content_type"   The value of the Content-Type header, for its charset and its media type.
 *   "url"            The page's URL. Its top-level domain tips a close guess.
 *   "path"           The file's name, for the format that its extension implies. It is not opened.
 *   "lang"           The expected language, such as "ja". It tips a close guess.
 *   "type"           "html", "xml", "css" or "text". By default it goes by the media type, else by
 *                    the path, else by the input.
 *
 * How the encoding is found:
 *   "encoding"       A label, such as "shift_jis". The input is read so, whatever it says.
 *   "only"           Labels, with commas between them. No others may be chosen.
 *   "prefer"         Labels, with commas between them. They tip a close guess.
 *   "policy"         Whom to believe. "verify", the default, tests each label against the bytes;
 *                    "declared" believes the document; "browser" does as a browser does.
 *   "window"         The most bytes that are held while the encoding is in doubt. The default is
 *                    "1048576".
 *   "line_buffered"  "true" decides at each line end, and holds no line back.
 *
 * What becomes of the text:
 *   "errors"         For bytes that cannot be decoded: "replace" (the default), "skip" or "strict".
 *   "replacement"    The UTF-8 text that is written for them in place of U+FFFD.
 *   "declaration"    For the input's own labels: "rewrite" (the default), "keep" or "remove".
 *   "repair"         "true" also undoes earlier misreadings.
 *   "recode_anyway"  "true" gives a warning in place of UNBAKE_REFUSED.
 *
 * For UNBAKE_CHECK:
 *   "min_chars"      With fewer visible characters the verdict is "empty". The default is "1".
 *
 * UNBAKE_REPAIR and UNBAKE_CHECK find no encoding and edit no label. Besides "min_chars", they heed
 * only "window" and the first group.
 */
unbake_status unbake_set(unbake_job *job, const char *name, const char *value);

/*
 * Gives the job the next `input_length` bytes of the input. `last` is not 0 if the input ends with
 * them, and no feed may follow that one. `input` may be NULL if there are no bytes. Where the input
 * is cut makes no difference to the text or the report. It is taken as it is: unpack gzip first.
 *
 * `*text` and `*text_length` are set to the text that these bytes release, even on a failure, when
 * it is the text before the fault. It is whole characters, and `*text` is never NULL. It may hold a
 * NUL, so go by its length, which does not count the NUL at its end. It is often empty, since bytes
 * are held for as long as their reading is in doubt; the last feed releases them all.
 *
 * For UNBAKE_DETECT and UNBAKE_CHECK, `text` and `text_length` may be NULL.
 */
unbake_status unbake_feed(unbake_job *job, const void *input, size_t input_length, int last,
                          const char **text, size_t *text_length);

/* Frees the job and all that it has lent, whether its input has ended or not. NULL is ignored. */
void unbake_free(unbake_job *job);

/* ---- Failures ---- */

/* Why the job failed, in one line for people, or "" if it has not. It is never NULL. */
const char *unbake_error(const unbake_job *job);

/* After UNBAKE_MALFORMED, where the bytes start in the input. After UNBAKE_REFUSED, how many bytes
 * of text were given. Otherwise 0. */
uint64_t unbake_error_offset(const unbake_job *job);

/* ---- The report ----
 *
 * These tell of the input that has been fed so far, so ask after the last feed. Each gives NULL or
 * 0 where there is no answer: for a NULL job, before the first feed, and for a task that does not
 * work that answer out. */

/*
 * What a reader of the text should know, counted from 0, with NULL after the last. There are none
 * for a sound input in one sure encoding. A job that succeeds can still be in doubt, so pass these
 * on. The message is one line for people, and the kind is for programs:
 *
 *   "overruled"      A label names another encoding than the one that the input is read in.
 *   "unknown-label"  A label names no encoding that is known.
 *   "weak-guess"     The confidence is under 0.9, so the text may be wrong.
 *   "mixed"          Parts of the input are in other encodings.
 *   "window-filled"  The window filled before the evidence decided.
 *   "replaced"       Some bytes could not be decoded.
 *   "binary"         The input may not be text, or holds data that recoding breaks.
 */
const char *unbake_warning_kind(unbake_job *job, size_t index);
const char *unbake_warning_message(unbake_job *job, size_t index);

/* The input's main encoding, such as "Shift_JIS". */
const char *unbake_encoding(unbake_job *job);

/* Who named it: "forced", "bom", "header", "xml", "meta", "css", "format", "guess", or "fallback"
 * for unlabelled ASCII. */
const char *unbake_source(unbake_job *job);

/* The probability that the text is right, from 0 to 1. */
double unbake_confidence(unbake_job *job);

/* 1 once later bytes can no longer change the main encoding, so that a caller who wants nothing
 * else may stop feeding. */
int unbake_is_final(unbake_job *job);

/* The language of the first words that are not ASCII, as a BCP 47 tag, or NULL if it is unknown. */
const char *unbake_language(unbake_job *job);

/* How many byte sequences could not be decoded. */
uint64_t unbake_replaced(unbake_job *job);

/* How many characters repair restored. */
uint64_t unbake_repairs(unbake_job *job);

/* For UNBAKE_CHECK, after the last feed: "clean" or "blemished", which pass; "garbled"; or
 * "empty". */
const char *unbake_verdict(unbake_job *job);

/*
 * The whole report as one line of JSON, with the fields of the command's.
 *
 *   UNBAKE_DETECT    encoding, source, confidence, language, declarations, alternatives, warnings
 *   UNBAKE_CHECK     verdict, chars, findings; only after the last feed
 *   the other tasks  the fields of UNBAKE_DETECT, and replaced, repairs, mixed
 */
const char *unbake_json(unbake_job *job);

#ifdef __cplusplus
}
#endif

#endif
