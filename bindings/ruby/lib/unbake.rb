# frozen_string_literal: true

require_relative "unbake/version"
require_relative "unbake/error"
require "unbake/native"
require_relative "unbake/results"
require_relative "unbake/arguments"
require_relative "unbake/source"
require_relative "unbake/body"
require_relative "unbake/text_buffer"
require_relative "unbake/encoding_reader"

# Turns HTML in any encoding into correct UTF-8.
#
#   Unbake.open("page.html") { |reader| Nokogiri::HTML4(reader, nil, "UTF-8") }
#
# The methods that take +bytes+ pay no heed to the encoding that the string is tagged with.
module Unbake
  private_constant :Native

  class << self
    # Opens a path, an IO, or a response of Net::HTTP or open-uri as an EncodingReader. It is unpacked
    # if it is packed, and a read raises Error if it is a known binary format or is cut short.
    #
    # With a block it is EncodingReader.wrap, which raises what Nokogiri swallows.
    def open(source, **options, &)
      Arguments.settings(options)
      source = File.new(source, "rb") if source.is_a?(String) || source.respond_to?(:binread)
      body = Body.reply?(source) ? Body.of_reply(source) : Body.of_file(source)
      block_given? ? EncodingReader.wrap(body, **options, &) : EncodingReader.new(body, **options)
    end

    # Decodes a response of Net::HTTP or open-uri, with its Content-Type and URL as hints. Returns a
    # Decoded, or raises Error if the body is not text or is cut short.
    def from_response(response, **options)
      unless Body.reply?(response)
        raise TypeError,
              "expected a response of Net::HTTP or open-uri, not #{response.class}"
      end

      reader = EncodingReader.new(response, **options)
      Decoded.new(text: reader.read, **reader.report.to_h).freeze
    end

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
      Arguments.settings(options).repair(Arguments.valid_utf8(string))
    end

    # Returns a column with its mojibake undone. Its cells are evidence for each other, and those
    # that are no strings, such as +nil+, come back as they are.
    def repair_all(values, **options)
      raise TypeError, "expected a column, not #{values.class}" unless values.is_a?(Enumerable)

      cells = values.to_a
      raise TypeError, "expected a column, not rows" if cells.any?(Enumerable)

      mended = Arguments.settings(options).repair_all(cells.grep(String).map { |cell| Arguments.valid_utf8(cell) })
      cells.map { |cell| cell.is_a?(String) ? mended.shift : cell }
    end

    # Judges whether a page or a text is readable. Returns an Assessment.
    def check(string, **options)
      settings = Arguments.settings(options, Arguments::CHECK_OPTIONS)
      Results.parse(Assessment, settings.check(Arguments.utf8(string)))
    end
  end
end
