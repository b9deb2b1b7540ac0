// Copies stdin, in any encoding, to stdout as UTF-8, through an io.Reader.
//
//	go run reader.go < page.html
package main

// #cgo pkg-config: unbake
// #include <unbake.h>
import "C"

import (
	"errors"
	"io"
	"log"
	"os"
	"unsafe"
)

// Reader gives the bytes of its source as UTF-8. Close it to free the job.
type Reader struct {
	source io.Reader
	job    *C.unbake_job
	text   []byte // Lent by the job until its next feed.
	err    error  // Comes after the text.
}

func NewReader(source io.Reader) *Reader {
	return &Reader{source: source, job: C.unbake_new(C.UNBAKE_DECODE)}
}

func (r *Reader) Read(p []byte) (int, error) {
	for len(r.text) == 0 && r.err == nil && len(p) > 0 {
		// The job keeps no pointer to its input, so p can hold the raw bytes for now.
		var count int
		count, r.err = r.source.Read(p)
		var last C.int
		if r.err == io.EOF {
			last = 1
		}
		var text *C.char
		var length C.size_t
		if C.unbake_feed(r.job, unsafe.Pointer(&p[0]), C.size_t(count), last, &text, &length) != C.UNBAKE_OK {
			r.err = errors.New(C.GoString(C.unbake_error(r.job)))
		}
		r.text = unsafe.Slice((*byte)(unsafe.Pointer(text)), length)
	}
	if len(r.text) == 0 {
		return 0, r.err
	}
	count := copy(p, r.text)
	r.text = r.text[count:]
	return count, nil
}

// Warnings says what is in doubt. Ask after the last Read, and before Close.
func (r *Reader) Warnings() (messages []string) {
	for i := C.size_t(0); C.unbake_warning_message(r.job, i) != nil; i++ {
		messages = append(messages, C.GoString(C.unbake_warning_message(r.job, i)))
	}
	return messages
}

func (r *Reader) Close() error {
	C.unbake_free(r.job)
	*r = Reader{err: os.ErrClosed}
	return nil
}

func main() {
	log.SetFlags(0)
	reader := NewReader(os.Stdin)
	defer reader.Close()
	if _, err := io.Copy(os.Stdout, reader); err != nil {
		log.Fatal("error: ", err)
	}
	for _, message := range reader.Warnings() {
		log.Print("warning: ", message)
	}
}
