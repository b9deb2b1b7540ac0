<?php

// Prints the title of the page on stdin, which DOMDocument parses.
//
//     php dom.php 'text/html; charset=iso-8859-1' < page.html

declare(strict_types=1);

const UNBAKE_DECODE = 0;
const UNBAKE_OK = 0;

/** @return array{string, list<string>} The page as UTF-8, and the warnings. */
function decode(string $page, string $contentType): array
{
    static $unbake = null;
    $unbake ??= FFI::cdef('
        typedef struct unbake_job unbake_job;
        unbake_job *unbake_new(int task);
        int unbake_set(unbake_job *job, const char *name, const char *value);
        int unbake_feed(unbake_job *job, const char *input, size_t input_length, int last,
                        char **text, size_t *text_length);
        const char *unbake_error(unbake_job *job);
        const char *unbake_warning_message(unbake_job *job, size_t index);
        void unbake_free(unbake_job *job);', 'libunbake.so.0');

    $job = $unbake->unbake_new(UNBAKE_DECODE);
    try {
        // If this fails, so does the feed.
        $unbake->unbake_set($job, 'content_type', $contentType);
        [$text, $length] = [$unbake->new('char *'), $unbake->new('size_t')];
        if ($unbake->unbake_feed($job, $page, strlen($page), 1, FFI::addr($text), FFI::addr($length)) !== UNBAKE_OK) {
            throw new RuntimeException($unbake->unbake_error($job));
        }
        $warnings = [];
        while (($message = $unbake->unbake_warning_message($job, count($warnings))) !== null) {
            $warnings[] = $message;
        }
        return [FFI::string($text, $length->cdata), $warnings];
    } finally {
        $unbake->unbake_free($job);
    }
}

// A read that fails is otherwise only a notice.
set_error_handler(fn (int $level, string $message) => throw new ErrorException($message));
try {
    [$html, $warnings] = decode((string) stream_get_contents(STDIN), $argv[1] ?? 'text/html');
} catch (Exception $error) {
    fwrite(STDERR, "error: {$error->getMessage()}\n");
    exit(1);
}
foreach ($warnings as $message) {
    fwrite(STDERR, "warning: $message\n");
}

// A fragment gets no meta, and without a BOM DOMDocument would then read it as Latin-1.
$document = new DOMDocument();
$document->loadHTML("\u{FEFF}$html", LIBXML_NOERROR | LIBXML_NOWARNING);
echo (new DOMXPath($document))->evaluate('normalize-space(//title)'), "\n";
