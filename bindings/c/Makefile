# Builds libunbake with cargo, and installs it with its header and its file for pkg-config.
#
#   make
#   make install PREFIX=/usr/local
#
# This is for GNU make, on systems whose libraries are ELF.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DOCDIR ?= $(PREFIX)/share/doc/libunbake
CARGO ?= cargo
CARGO_TARGET_DIR ?= target

version := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
# The number rises only if a program that was built against an earlier unbake.h would break.
soname := libunbake.so.0
shared := libunbake.so.$(version)
built := $(CARGO_TARGET_DIR)/release
sources := Makefile Cargo.toml Cargo.lock ../../Cargo.toml $(shell find src ../../src -type f)

.PHONY: all install uninstall clean

all: $(built)/$(shared)

# The sources are named so that `sudo make install` after `make` needs no cargo. The libraries are
# copied, since a plain `cargo build` would put one with no soname in their place.
$(built)/$(shared): $(sources)
	$(CARGO) rustc --locked --release --target-dir "$(CARGO_TARGET_DIR)" -- \
	    -C link-arg=-Wl,-soname,$(soname) --print "native-static-libs=$(abspath $(built))/system-libs"
	cp "$(built)/libunbake_c.a" "$(built)/libunbake.a"
	cp "$(built)/libunbake_c.so" "$@"

# The compiler adds libc and an unwinder itself, and libgcc_s would break `cc -static`.
install: system_libs = $(filter-out -lc -lgcc_s,$(shell cat "$(built)/system-libs"))
install: all
	install -d "$(DESTDIR)$(INCLUDEDIR)" "$(DESTDIR)$(LIBDIR)/pkgconfig" "$(DESTDIR)$(DOCDIR)"
	install -m 644 unbake.h "$(DESTDIR)$(INCLUDEDIR)"
	install -m 644 "$(built)/libunbake.a" "$(DESTDIR)$(LIBDIR)"
	install -m 755 "$(built)/$(shared)" "$(DESTDIR)$(LIBDIR)"
	ln -sf $(shared) "$(DESTDIR)$(LIBDIR)/$(soname)"
	ln -sf $(soname) "$(DESTDIR)$(LIBDIR)/libunbake.so"
	sed -e 's|@PREFIX@|$(abspath $(PREFIX))|' -e 's|@LIBDIR@|$(abspath $(LIBDIR))|' \
	    -e 's|@INCLUDEDIR@|$(abspath $(INCLUDEDIR))|' -e 's|@VERSION@|$(version)|' \
	    -e 's|@SYSTEM_LIBS@|$(system_libs)|' unbake.pc.in > "$(DESTDIR)$(LIBDIR)/pkgconfig/unbake.pc"
	chmod 644 "$(DESTDIR)$(LIBDIR)/pkgconfig/unbake.pc"
	install -m 644 ../../NOTICE.md ../../LICENSE-APACHE ../../LICENSE-MIT "$(DESTDIR)$(DOCDIR)"

uninstall:
	rm -f "$(DESTDIR)$(INCLUDEDIR)/unbake.h"
	for file in libunbake.a libunbake.so $(soname) $(shared) pkgconfig/unbake.pc; do \
	    rm -f "$(DESTDIR)$(LIBDIR)/$$file"; done
	for file in NOTICE.md LICENSE-APACHE LICENSE-MIT; do rm -f "$(DESTDIR)$(DOCDIR)/$$file"; done

clean:
	$(CARGO) clean --target-dir "$(CARGO_TARGET_DIR)"
