# frozen_string_literal: true

# Writes a Makefile that hands the build to cargo, so that the gem depends on no other gem.

require "mkmf"
require "shellwords"

cargo = ENV.fetch("CARGO", nil) || find_executable("cargo")
abort "unbake is built from source, and needs cargo from Rust 1.88 or later on the PATH." unless cargo

# Ruby's own symbols are found when the extension is loaded, which macOS must be told.
library, link_flags =
  case RbConfig::CONFIG["host_os"]
  when /darwin/ then ["libunbake_ruby.dylib", "-C link-arg=-Wl,-undefined,dynamic_lookup"]
  when /mingw|mswin/ then ["unbake_ruby.dll", ""]
  else ["libunbake_ruby.so", ""]
  end
extension = "native.#{RbConfig::CONFIG["DLEXT"]}"
manifest = File.join(__dir__, "Cargo.toml")

File.write("Makefile", <<~MAKE)
  CARGO_TARGET_DIR ?= target
  sitearchdir = #{RbConfig::CONFIG["sitearchdir"]}
  export RUBY = #{RbConfig.ruby}

  #{extension}:
  \t#{cargo.shellescape} rustc --release --manifest-path #{manifest.shellescape} \\
  \t  --target-dir "$(CARGO_TARGET_DIR)" -- #{link_flags}
  \tcp "$(CARGO_TARGET_DIR)/release/#{library}" $@

  # Once installed, the gem has no use for the hundreds of megabytes that built it.
  install: #{extension}
  \tmkdir -p "$(DESTDIR)$(sitearchdir)/unbake"
  \tcp #{extension} "$(DESTDIR)$(sitearchdir)/unbake"
  \trm -rf target #{extension}

  clean:
  \trm -rf target #{extension}
MAKE
