# frozen_string_literal: true

require_relative "unbake/version"
require_relative "unbake/error"
require "unbake/native"
require_relative "unbake/results"
require_relative "unbake/arguments"
require_relative "unbake/source"
require_relative "unbake/encoding_reader"

# Turns HTML in any encoding into correct UTF-8.
#
#   Unbake.decode(response.body, content_type: response["content-type"]).text
#
# The methods that take +bytes+ pay no heed to the encoding that the string is tagged with.
module Unbake
  private_constant :Native

  class << self
    # Finds the encoding of +bytes+ and decodes them. Returns a Decoded.
    def decode(bytes, **options)
      text, report = Arguments.settings(options).decode(Arguments.bytes(bytes))
      Results.parse(Decoded, report, text:)
    end

    # Finds the encoding of +bytes+, without decoding them. Returns a Detection.
    def detect(bytes, **options)
      Results.parse(Detection, Arguments.settings(options).detect(Arguments.bytes(bytes)))
    end

    # Decodes a page and returns its visible text, with no markup, scripts or styles.
    def text(bytes, **options)
      Arguments.settings(options).text(Arguments.bytes(bytes))
    end

    # Returns +string+ with its mojibake undone, such as "Ã©" for "é". Sound text stays as it is.
    def repair(string, **options)
      text = Arguments.utf8(string)
      unless text.valid_encoding?
        raise ArgumentError, "invalid byte sequence in UTF-8; for bytes, use decode(bytes, repair: true)"
      end

      Arguments.settings(options).repair(text)
    end

    # Judges whether a page or a text is readable. Returns an Assessment.
    def check(string, **options)
      settings = Arguments.settings(options, Arguments::CHECK_OPTIONS)
      Results.parse(Assessment, settings.check(Arguments.utf8(string)))
    end
  end
end
