# frozen_string_literal: true

require_relative "lib/unbake/version"

# `rake build` reads this in a folder where the core's source and the licences lie beside the gem's.
Gem::Specification.new do |spec|
  spec.name = "unbake"
  spec.version = Unbake::VERSION
  spec.summary = "Turns HTML in any encoding into correct UTF-8 as it streams, and mends mojibake"
  spec.authors = ["The unbake maintainers"]
  spec.licenses = ["MIT", "Apache-2.0"]
  spec.metadata["rubygems_mfa_required"] = "true"

  spec.required_ruby_version = ">= 3.1"
  spec.requirements = ["Rust 1.88 or later", "libclang", "make"]
  spec.extensions = ["ext/unbake/extconf.rb"]
  spec.files = Dir.glob(["{lib,ext,vendor}/**/*", "sig/unbake.rbs", "*.md", "LICENSE-*"], base: __dir__)
                  .select { |path| File.file?(File.join(__dir__, path)) }
end
