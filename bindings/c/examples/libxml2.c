/* Prints the title of the page on stdin, which libxml2's push parser reads as it arrives.
 *
 *     cc libxml2.c $(pkg-config --cflags --libs unbake libxml-2.0) -o title
 *     ./title 'text/html; charset=iso-8859-1' < page.html
 */

#include <stdio.h>

#include <libxml/HTMLparser.h>
#include <libxml/xpath.h>
#include <unbake.h>

/* Returns what went wrong, or NULL. */
static const char *parse(unbake_job *job, htmlParserCtxtPtr parser) {
    static char input[1 << 16];
    for (int last = 0; !last;) {
        size_t count = fread(input, 1, sizeof input, stdin);
        if (ferror(stdin)) return "stdin cannot be read";
        last = feof(stdin);

        const char *text;
        size_t length;
        if (unbake_feed(job, input, count, last, &text, &length) != UNBAKE_OK)
            return unbake_error(job);
        /* The parser recovers from faults in the markup, which most pages have. */
        if (htmlParseChunk(parser, text, (int)length, last) == XML_ERR_NO_MEMORY)
            return "libxml2 is out of memory";
    }
    return NULL;
}

static const char *print_title(xmlDocPtr document) {
    xmlXPathContextPtr context = xmlXPathNewContext(document);
    xmlXPathObjectPtr title = xmlXPathEval((const xmlChar *)"normalize-space(//title)", context);
    int is_printed = title && puts((const char *)title->stringval) != EOF && fflush(stdout) == 0;
    xmlXPathFreeObject(title);
    xmlXPathFreeContext(context);
    return is_printed ? NULL : "the title cannot be printed";
}

int main(int argc, char **argv) {
    htmlParserCtxtPtr parser =
        htmlCreatePushParserCtxt(NULL, NULL, NULL, 0, NULL, XML_CHAR_ENCODING_UTF8);
    if (!parser) return 1;
    htmlCtxtUseOptions(parser, HTML_PARSE_IGNORE_ENC | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING);

    unbake_job *job = unbake_new(UNBAKE_DECODE);
    /* If this fails, so does the first feed. */
    unbake_set(job, "content_type", argc > 1 ? argv[1] : "text/html");
    const char *error = parse(job, parser);
    if (!error) error = print_title(parser->myDoc);

    for (size_t i = 0; unbake_warning_message(job, i); i++)
        fprintf(stderr, "warning: %s\n", unbake_warning_message(job, i));
    if (error) fprintf(stderr, "error: %s\n", error);

    int code = error ? 1 : 0;
    unbake_free(job);
    xmlFreeDoc(parser->myDoc);
    htmlFreeParserCtxt(parser);
    return code;
}
